"""Marks tournaments' tables, and replays every log once to store its deals' outcomes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from games.engine import Conventions, Game, Layout
from games.tables.models.deals import OUTCOME


def fill(apps: Apps, _editor: object) -> None:
    tables, deal_model = (
        apps.get_model("tables", "Table")._default_manager,
        apps.get_model("tables", "ScoredDeal"),
    )
    tables.exclude(owner_path="").update(purpose="tournament")
    for table in tables.filter(seq__gt=0).defer("snapshot").iterator():
        deal_model._default_manager.bulk_create(
            deal_model(table=table, **each) for each in _scored_deals(table)
        )


def _scored_deals(table: Any) -> Iterator[dict[str, object]]:
    game = Game.new(table.size, Conventions.from_dict(table.convention_values))
    for kind, text, at in table.log.order_by("seq").values_list("kind", "text", "at"):
        if kind == "deal":
            *hands, talon = text.split("/")
            game = replace(game, start=game.standing, deals=(), sheet=()).deal(Layout.parse(hands, talon))
        elif kind == "move" and (game := game.apply(text)).sheet:
            yield {
                "number": game.sheet[0].number,
                "outcome_values": OUTCOME.dump_python(game.sheet[0], mode="json"),
                "marriages": [len(game.view(None).marriages_of(seat)) for seat in range(table.size)],
                "at": at,
            }


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_purposes_outcomes_health")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
