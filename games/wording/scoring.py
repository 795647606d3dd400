"""Why a score changed, in the reader's language."""

from django.utils.translation import gettext_lazy as _

from games.engine import Line, Outcome, Reason, Verb

REASONS = {
    Reason.CONTRACT_MADE: _("Contract made, with %(points)d"),
    Reason.CONTRACT_FAILED: _("Contract failed, with %(points)d"),
    Reason.POINTS: _("Points taken"),
    Reason.TALON: _("The dealer's talon"),
    Reason.ROUNDING: _("Rounding"),
    Reason.CONCEDED: _("Conceded"),
    Reason.CONCESSION_SHARE: _("Share of the concession"),
    Reason.GOLDEN: _("Golden deal: doubled"),
    Reason.DARK: _("Dark game: doubled"),
    Reason.STANDING_STILL: _("Stands still while the barrel is played"),
    Reason.BOLT: _("Bolt %(strike)d of 3"),
    Reason.THIRD_BOLT: _("Third bolt"),
    Reason.BOLTS_CLEARED: _("A trick clears the bolts"),
    Reason.THIRD_CONCESSION: _("Third concession"),
    Reason.DUMP_TRUCK: _("Dump truck: 555 becomes 0"),
    Reason.ON_BARREL: _("Scores nothing on the barrel"),
    Reason.BARREL_ATTEMPT: _("Barrel attempt %(strike)d of 3 used"),
    Reason.BARREL_REACHED: _("Onto the barrel, at 880"),
    Reason.BARREL_EXHAUSTED: _("Off the barrel, to 760"),
    Reason.BARREL_TAKEN: _("Pushed off the barrel, to 760"),
    Reason.BARREL_CROWDED: _("Reached the barrel together with another: down to 760"),
    Reason.THIRD_FALL: _("Third fall: down to 0"),
    Reason.CAPPED: _("Capped at 880"),
    Reason.LOCKED: _("Locked: scores only as the declarer"),
    Reason.FREE_CONCESSION: _("The first concession is free"),
    Reason.BOMB: _("A bomb costs nothing"),
    Reason.FIRST_BOMB: _("Nothing for a player's first bomb"),
    Reason.BOMB_SHARE: _("Share of the bomb"),
    Reason.CONTRACT_TOO_SMALL: _("Contract made, but too small to win from the barrel"),
    Reason.BARREL_LOST: _("Contract failed, with %(points)d: off the barrel"),
    Reason.CARDS_ASIDE: _("The last trick brought the cards aside"),
    Reason.QUIET_LEAD: _("Led a marriage quietly"),
}


def reason(line: Line, outcome: Outcome) -> str:
    return REASONS[line.reason] % {"points": outcome.points[line.seat], "strike": line.strike}


def headline(outcome: Outcome, declarer: str) -> str:
    if any(line.reason is Reason.BOMB for line in outcome.lines):
        text = _("%(name)s throws a bomb at %(contract)d")
    elif outcome.ended_by is Verb.CONCEDE:
        text = _("%(name)s concedes %(contract)d")
    elif outcome.ended_by is Verb.FORFEIT:
        text = _("%(name)s gives up the attempt")
    else:
        text = _("%(name)s makes %(contract)d") if outcome.made else _("%(name)s fails %(contract)d")
    return text % {"name": declarer, "contract": outcome.contract}
