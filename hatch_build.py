"""Build hook: compile the translations without gettext, and pack templates and assets into the wheel."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PortalBuildHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary by version
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalogue in Path(self.root).glob("portal/locale/*/LC_MESSAGES/*.po"):
            polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))
        if version != "editable":
            build_data["force_include"].update(templates="portal/templates", static="portal/static")
