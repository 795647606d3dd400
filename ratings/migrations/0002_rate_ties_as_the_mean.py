"""Rates every stored game again, because a tie used to be rated as the lowest place that it covered."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone

from ratings import copies, skill

BATCH = 100


def rate_again(apps: Apps, _editor: object) -> None:
    """Only ratings change. `rebuilding` would do, but it needs the models of the latest migration."""
    careers, results, standings = (
        apps.get_model("ratings", name)._default_manager for name in ("Career", "Result", "Standing")
    )
    skills: dict[tuple[int, str], skill.Skill] = defaultdict(lambda: skill.NEWCOMER)
    latest: dict[tuple[int, str, str], int] = {}
    changed: list[Any] = []
    rated = results.filter(game__is_rated=True, game__is_counted=True).select_related("game")
    for game, group in groupby(rated.order_by("game_id", "seat").iterator(), attrgetter("game")):
        seats = list(group)
        before = [skills[s.user_id, game.pool] if s.user_id else skill.bot_skill(s.bot) for s in seats]
        after = skill.after_game(before, [result.place for result in seats])
        day = timezone.localdate(game.finished_at)
        for result, old, new in zip(seats, before, after, strict=True):
            if not result.user_id:
                continue
            skills[result.user_id, game.pool] = new
            for period in (f"{day:%G-W%V}", f"{day:%Y-%m}", "all"):
                latest[result.user_id, game.pool, period] = new.rating
            changed += _changed(result, rating=new.rating, rating_change=new.rating - old.rating)
    results.bulk_update(changed, ["rating", "rating_change"], batch_size=BATCH)

    changed = []
    for career in careers.iterator():
        changed += _changed(career, **skills[career.user_id, career.pool]._asdict())
    careers.bulk_update(changed, ["mu", "sigma"], batch_size=BATCH)

    changed = []
    for standing in standings.iterator():
        changed += _changed(standing, rating=latest.get((standing.user_id, standing.pool, standing.period)))
    standings.bulk_update(changed, ["rating"], batch_size=BATCH)
    copies.refresh_seats(apps)


def _changed(row: Any, **figures: float | None) -> list[Any]:
    """The row with these figures, or nothing if it had them already."""
    if all(getattr(row, name) == figure for name, figure in figures.items()):
        return []
    for name, figure in figures.items():
        setattr(row, name, figure)
    return [row]


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial"), ("tables", "0001_initial")]

    operations = [migrations.RunPython(rate_again, migrations.RunPython.noop)]
