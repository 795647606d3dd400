"""What is wrong with a record, in the reader's language. The engine itself speaks only English."""

from django.utils.translation import gettext as _

from games.engine import (
    IllegalMove,
    InvalidCard,
    InvalidConventions,
    InvalidDeal,
    InvalidMove,
    InvalidRecord,
    InvalidStanding,
)
from games.engine.errors import Fault
from games.wording.refusals import explain


def explain_record(error: InvalidRecord) -> str:
    match error.fault:
        case InvalidMove() | IllegalMove():
            return explain(error.fault)
        case InvalidCard():
            return _("A card is written twice, or not as a rank (9 J Q K T A) and a suit (S C D H).")
        case InvalidDeal():
            return _("The hands and the talon are not one whole pack, or no new deal may begin here.")
        case InvalidConventions():
            return _("“conventions” has an unknown key, or a value that the convention cannot have.")
        case InvalidStanding():
            return _("No game in progress can stand as “start” says.")
        case Fault.SYNTAX:
            return _("The JSON is broken at line %(line)d, column %(column)d.") % error.details
        case Fault.SIZE:
            return _("The record is too large or too deeply nested, or has too long a number.")
        case Fault.ENCODING:
            return _("The text is not in UTF-8. Save it with that encoding.")
        case Fault.SHAPE if error.deal:
            return _("A deal needs “hands” and “moves” as lists of strings, and “talon” as a string.")
        case _:
            return _(
                "A record needs “format” (thousand/1), 2 to 4 “players” and a list of “deals”. "
                "Check those, and any “conventions” or “start”."
            )
