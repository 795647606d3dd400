"""A notification's facts as a sentence, in the active language."""

from enum import StrEnum, auto

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Notification
from core.languages import in_readers_language

Kind = Notification.Kind


class TournamentNews(StrEnum):
    NEW_TERMS = auto()
    POSTPONED = auto()
    CHECK_IN = auto()
    ANNOUNCEMENT = auto()
    REMOVED = auto()
    CALLED_OFF = auto()
    FINISHED = auto()


TOURNAMENT_NEWS = {
    TournamentNews.NEW_TERMS: gettext_lazy("%(tournament)s: the terms have changed."),
    TournamentNews.POSTPONED: gettext_lazy("%(tournament)s: the start is put off."),
    TournamentNews.CHECK_IN: gettext_lazy("%(tournament)s: it starts soon. Check in now."),
    TournamentNews.ANNOUNCEMENT: gettext_lazy("%(tournament)s: the organiser has made an announcement."),
    TournamentNews.REMOVED: gettext_lazy("%(tournament)s: the organiser has removed you."),
    TournamentNews.CALLED_OFF: gettext_lazy("%(tournament)s: the tournament is called off."),
    TournamentNews.FINISHED: gettext_lazy("%(tournament)s: the tournament is over. See the results."),
}


def sentence(notification: Notification) -> str:
    facts, sender = notification.facts, notification.sender
    names = {**facts, "name": sender.display_name if sender else ""}
    if "tournament" in facts:
        names["tournament"] = in_readers_language(facts["tournament"])
    return _phrase(notification) % names


def _phrase(notification: Notification) -> str:
    match Kind(notification.kind), notification.facts:
        case Kind.INVITED, {"is_rematch": True}:
            return _("%(name)s offers you a rematch.")
        case Kind.INVITED, {"is_slow": True}:
            return _("%(name)s invites you to a slow game.")
        case Kind.INVITED, {}:
            return _("%(name)s invites you to play.")
        case Kind.DECLINED, {}:
            return _("%(name)s declines your invitation.")
        case Kind.UNSEATED, {"reason": "away"}:
            return _("You were away for five minutes, so you lost your seat.")
        case Kind.UNSEATED, {"reason": "missed"}:
            return _("You missed three moves in a row, so you lost your seat.")
        case Kind.UNSEATED, {}:
            return _("The others did not wait any longer, and freed your seat.")
        case Kind.STARTED, {"is_waiting": True}:
            return _("Your table is full, and the others are waiting for you.")
        case Kind.STARTED, {}:
            return _("Your game has begun.")
        case Kind.TURN, {}:
            return _("It is your turn in a slow game.")
        case Kind.PAUSED, {"is_asked": True}:
            return _("%(name)s is ready to go on with your paused game.")
        case Kind.PAUSED, {}:
            return _("Your game is paused.")
        case Kind.RESUMED, {}:
            return _("The pause is over, and your game goes on.")
        case Kind.FINISHED, {"is_called_off": True}:
            return _("Your game is called off.")
        case Kind.FINISHED, {"place": 1}:
            return _("Your game is over. You have won!")
        case Kind.FINISHED, {"place": int()}:
            return _("Your game is over. Your place: %(place)d.")
        case Kind.FINISHED, {}:
            return _("Your game is over.")
        case Kind.ROUND, {"is_final": True}:
            return _("%(tournament)s: the final begins. Come to your table.")
        case Kind.ROUND, {}:
            return _("%(tournament)s: round %(round)d begins. Come to your table.")
        case Kind.TOURNAMENT, facts:
            return str(TOURNAMENT_NEWS[facts["news"]])
        case _:
            return _("%(name)s wants to play.")
