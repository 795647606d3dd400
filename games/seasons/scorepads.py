"""Counting a club's scorepads, whose results any correction may change or clear."""

from accounts import clubs
from accounts.clubs.telling import take_back
from accounts.events import ClubChanged
from accounts.notifications import ClubNews
from core.events import emit
from games.scorepad.events import ScorepadChanged
from games.seasons.counting import Finisher, placings_of, store
from games.seasons.models import Game
from games.seasons.turnover import lock_running


def count_scorepad(event: ScorepadChanged) -> None:
    """A season that is over keeps the result that it had. A new one must be confirmed anew."""
    pad = event.pad
    if not pad.club_id:
        return
    season, columns = lock_running(pad.club_id), list(pad.columns.all())
    game, is_new = Game.objects.get_or_create(
        kind=Game.Kind.SCOREPAD, key=pad.pk, defaults={"season": season}
    )
    club = season.club
    named = club.members.filter(user__in=[each.user_id for each in columns]).user_ids()
    others = {user_id for user_id in named if user_id != event.author_id}
    emit(ClubChanged(club.pk))
    if is_new:
        clubs.tell(club, others, f"{pad.pk}:named", path=pad.get_absolute_url(), news=ClubNews.NAMED)
    if game.finished_at and game.season.is_over:
        return
    placings = placings_of([Finisher(each.user_id, each.place) for each in columns if each.place], club)
    result = {(each.user_id, each.place, each.points) for each in placings}
    if result == set(game.placings.values_list("user", "place", "points")):
        return
    if game.verdict == Game.Verdict.CONFIRMED:
        game.verdict = Game.Verdict.UNCONTESTED
    store(game, season, placings)
    take_back(club.pk, f"{pad.pk}:", user_ids=named)
    if placings and game.counts:
        clubs.tell(
            club, others, f"{pad.pk}:{game.revision}", path=game.get_absolute_url(), news=ClubNews.RESULT
        )
