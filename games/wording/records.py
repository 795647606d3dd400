"""What is wrong with a record, in the reader's language. The engine itself speaks only English."""

from json import JSONDecodeError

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
from games.wording.refusals import explain


def explain_record(error: InvalidRecord) -> str:
    match cause := error.__cause__:
        case IllegalMove():
            reason = explain(cause)
        case InvalidMove():
            reason = _("That is not a move.")
        case InvalidCard():
            reason = _("A card is written twice, or not as a rank (9 J Q K T A) and a suit (S C D H).")
        case InvalidDeal():
            reason = _("The hands and the talon are not one whole pack, or no new deal may begin here.")
        case InvalidConventions():
            reason = _("“conventions” has an unknown key, or a value that the convention cannot have.")
        case InvalidStanding():
            reason = _("No game in progress can stand as “start” says.")
        case JSONDecodeError():
            place = {"line": cause.lineno, "column": cause.colno}
            reason = _("The JSON is broken at line %(line)d, column %(column)d.") % place
        case UnicodeError():
            reason = _("The text is not in UTF-8. Save it with that encoding.")
        case _ if error.deal:
            reason = _("A deal needs “hands” and “moves” as lists of strings, and “talon” as a string.")
        case _:
            reason = _(
                "A record needs “format” (thousand/1), 2 to 4 “players” and a list of “deals”. "
                "Check those, and any “conventions” or “start”."
            )
    return reason
