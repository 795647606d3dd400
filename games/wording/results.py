"""Why a game ended as it did, and why the places are as they are."""

from django.utils.translation import gettext as _

from games.engine import Ending


def why_over(ending: Ending | None, name: str, *, has_left: bool) -> str:
    """`name` is whoever won from the barrel, reached 1000 or fell to -1000."""
    match ending:
        case Ending.BARREL if has_left:
            text = _("The computer that played for %(name)s won from the barrel.")
        case Ending.BARREL:
            text = _("%(name)s won from the barrel.")
        case Ending.THOUSAND if has_left:
            text = _("The computer that played for %(name)s reached 1000.")
        case Ending.THOUSAND:
            text = _("%(name)s reached 1000.")
        case Ending.BUST if has_left:
            text = _("The computer that played for %(name)s fell to −1000.")
        case Ending.BUST:
            text = _("%(name)s fell to −1000.")
        case Ending.LAST_DEAL:
            text = _("The last deal has been played.")
        case None:
            text = _("Everyone left, so the game ended early.")
    return text % {"name": name}


def why_placed(leavers: int) -> str:
    if leavers > 1:
        return _("Whoever leaves is placed below all who stay longer, whatever the scores.")
    return _("Whoever leaves is placed last, whatever their seat scores.") if leavers else ""
