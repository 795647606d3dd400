"""Reading a season: its table, and one member's record against each other."""

from typing import NamedTuple

from django.db.models import Count, F, Q, Sum

from accounts.models import User
from games.seasons.models import Placing, Season, Standing


class Record(NamedTuple):
    rival: User
    ahead: int
    level: int
    behind: int


def standings_of(season: Season) -> list[Standing]:
    if season.is_over:
        return list(season.standings.select_related("user"))
    return work_out(season, [each.user for each in season.club.members.select_related("user").order_by("pk")])


def work_out(season: Season, users: list[User]) -> list[Standing]:
    """By points, and then by wins. Those who are equal in both share a rank, whatever their names."""
    sums = Placing.objects.counting_in(season).values_list("user")
    totals = {
        user_id: {"points": points, "games": games, "wins": wins}
        for user_id, points, games, wins in sums.annotate(
            total=Sum("points"), games=Count("pk"), wins=Count("pk", filter=Q(place=1))
        )
    }
    lines = [Standing(season=season, user=user, **totals.get(user.pk, {})) for user in users]
    lines.sort(key=lambda line: (line.points, line.wins), reverse=True)
    ranks: dict[tuple[int, int], int] = {}
    for position, line in enumerate(lines, start=1):
        line.rank = ranks.setdefault((line.points, line.wins), position)
    return lines


def head_to_head(season: Season, user: User, standings: list[Standing]) -> list[Record]:
    met = Placing.objects.counting_in(season).filter(game__placings__user=user)
    counts = (
        met.alias(own_place=F("game__placings__place"))
        .values_list("user")
        .annotate(
            ahead=Count("pk", filter=Q(place__gt=F("own_place"))),
            level=Count("pk", filter=Q(place=F("own_place"))),
            behind=Count("pk", filter=Q(place__lt=F("own_place"))),
        )
    )
    records = {rival_id: record for rival_id, *record in counts if rival_id != user.pk}
    return [Record(line.user, *records[line.user_id]) for line in standings if line.user_id in records]
