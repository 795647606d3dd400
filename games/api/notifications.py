"""Routes for what the caller has been told."""

from __future__ import annotations

from datetime import datetime

from ninja import Router
from pydantic import BaseModel, Field

from accounts.models import Notification
from accounts.notifications import Kind
from accounts.notifications.services import mark_read
from accounts.notifications.wording import sentence
from games.api.auth import Call
from games.api.errors import replies

MOST_LISTED = 100

router = Router(tags=["notifications"])


class Notice(BaseModel):
    id: int
    kind: Kind = Field(description="More kinds may be added.")
    table: str | None = Field(description="The id of the table that it is about.")
    sender: str | None = Field(description="Who invites, declines or wants to play.")
    text: str = Field(description="For people, in the language of Accept-Language.")
    path: str = Field(description="The page that it leads to.")
    at: datetime
    read: bool
    holds: bool = Field(description="False once it has been acted on, overtaken, or has lapsed.")

    @classmethod
    def of(cls, notification: Notification) -> Notice:
        return cls(
            id=notification.pk,
            kind=Kind(notification.kind),
            table=notification.table_key or None,
            sender=notification.sender.username if notification.sender else None,
            text=sentence(notification),
            path=notification.path,
            at=notification.made_at,
            read=notification.is_read,
            holds=notification.holds,
        )


@router.get("/notifications", response=replies(list[Notice]))
def notifications(request: Call) -> list[Notice]:
    """The caller's latest 100 notifications, the newest first. Listing them does not mark them read."""
    own = Notification.objects.filter(user=request.auth)
    return list(map(Notice.of, own.newest_first()[:MOST_LISTED]))


@router.post("/notifications/{notification_id}/read", response=replies(Notice, 404, 422))
def read(request: Call, notification_id: int) -> Notice:
    """Mark one read, so that it is neither shown, pushed nor mailed any more."""
    found = Notification.objects.filter(user=request.auth, pk=notification_id)
    mark_read(found)
    return Notice.of(found.get())
