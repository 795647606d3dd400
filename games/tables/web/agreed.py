"""The conventions that the rules page and the guided deal explain: `?table=ID`'s, or `?preset=ID`'s."""

from __future__ import annotations

from typing import NamedTuple

from django.http import HttpRequest

from core.languages import asked_for
from games.engine import Conventions
from games.tables.models import Preset, Table


class Agreed(NamedTuple):
    conventions: Conventions
    preset: Preset | None = None
    table: Table | None = None

    @classmethod
    def named_by(cls, request: HttpRequest) -> Agreed:
        """A link to something that is gone still opens, with the preset that the reader is offered first."""
        table_id = request.GET.get("table", "")
        if table_id.isalnum() and (table := Table.objects.filter(pk=table_id).first()):
            return cls(table.conventions, table=table)
        presets = list(Preset.objects.offered_to(asked_for(request)))
        preset = next((each for each in presets if str(each.pk) == request.GET.get("preset")), presets[0])
        return cls(preset.conventions, preset)

    @property
    def field(self) -> tuple[str, str]:
        return ("table", self.table.pk) if self.table else ("preset", str(self.preset and self.preset.pk))

    @property
    def query(self) -> str:
        return "?" + "=".join(self.field)
