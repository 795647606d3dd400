"""The topic of a scorepad's page."""

from channels.db import database_sync_to_async
from django.template.loader import render_to_string

from core.events import after_commit
from core.realtime import groups
from core.realtime.partials import PartialTopic
from core.realtime.topics import Message
from games.scorepad.events import ScorepadChanged
from games.scorepad.models import Scorepad
from games.scorepad.page import PadPage


@after_commit
def scorepad_changed(event: ScorepadChanged) -> None:
    groups.send(_group(event.pad.pk), type="scorepad.changed")


def _group(pad_id: str) -> str:
    return f"scorepad.{pad_id}"


class ScorepadTopic(PartialTopic):
    """It is about ID:KEY, where the key is a visitor's."""

    revision = -1

    async def open(self) -> bool:
        pad_id, _colon, key = self.about.partition(":")
        if not (pad_id.isalnum() and pad_id.isascii()):
            return False
        self.groups = (_group(pad_id),)
        self.found = Scorepad.objects.open_to(self.page.user_id, key).filter(pk=pad_id)
        return await database_sync_to_async(self.found.exists)()

    async def is_behind(self) -> bool:
        return await database_sync_to_async(self.found.exclude(revision=self.revision).exists)()

    async def scorepad_changed(self, message: Message) -> None:
        self.show_soon()

    def render(self) -> str:
        pad = self.found.first()
        if pad is None or pad.revision == self.revision:
            return ""
        self.revision = pad.revision
        page = PadPage(pad, may_write=self.found.kept_by(self.page.user_id).exists())
        return render_to_string("scorepad/pad.html#live", {"pad": pad, "page": page})
