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


class ClubNews(StrEnum):
    ADDED = auto()
    # These four are the reader's new role.
    OWNER = auto()
    ORGANISER = auto()
    MEMBER = auto()
    REMOVED = auto()
    TOURNAMENT = auto()
    SEASON_OVER = auto()
    NAMED = auto()
    RESULT = auto()
    OBJECTED = auto()
    CONFIRMED = auto()
    STRUCK = auto()


CLUB_NEWS = {
    ClubNews.ADDED: gettext_lazy("%(name)s has made a club of your company: %(club)s."),
    ClubNews.OWNER: gettext_lazy("%(club)s: the club is now yours."),
    ClubNews.ORGANISER: gettext_lazy("%(club)s: you are now an organiser."),
    ClubNews.MEMBER: gettext_lazy("%(club)s: you are no longer an organiser."),
    ClubNews.REMOVED: gettext_lazy("%(club)s: you have been removed from the club."),
    ClubNews.TOURNAMENT: gettext_lazy("%(club)s: there is a new tournament, %(tournament)s."),
    ClubNews.SEASON_OVER: gettext_lazy("%(club)s: season %(number)d is over. See the podium."),
    ClubNews.NAMED: gettext_lazy("%(club)s: you are named in a scorepad."),
    ClubNews.RESULT: gettext_lazy("%(club)s: a scorepad has a result for you. Object if it is wrong."),
    ClubNews.OBJECTED: gettext_lazy("%(club)s: %(name)s objects to a scorepad. An organiser must decide."),
    ClubNews.CONFIRMED: gettext_lazy("%(club)s: an organiser has confirmed your scorepad’s result."),
    ClubNews.STRUCK: gettext_lazy("%(club)s: an organiser has struck out your scorepad’s result."),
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
        case Kind.CLUB_GAME, {}:
            return _("%(club)s: %(name)s is starting a game.")
        case Kind.MEETING, {}:
            return _("%(club)s: the weekly game is about to begin.")
        case Kind.CLUB, facts:
            return str(CLUB_NEWS[facts["news"]])
        case _:
            return _("%(name)s wants to play.")
