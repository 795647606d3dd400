"""Tables in the admin: they are looked at without their cards, and may be called off, as by a moderator."""

import re
from typing import Any, cast

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.paging import LongListAdmin
from accounts.admin.permissions import never
from accounts.models import User
from core.errors import Refused
from games.tables.models import LIVE, Seat, Status, Table
from portal.moderation import services


class SeatInline(admin.TabularInline[Seat, Table]):
    model = Seat
    has_add_permission = has_change_permission = has_delete_permission = never

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        result = [] if obj and obj.is_sealed else ["score", "place"]
        return ["index", "user", "bot", "away_since", "left_at", *result]


@admin.register(Table)
class TableAdmin(LongListAdmin[Table]):
    # Never the secret, the snapshot or the log: staff play too.
    fields = list_display = (
        "id",
        "status",
        "host",
        "stake",
        "is_rated",
        "is_public",
        "created_at",
        "finished_at",
    )
    list_filter = ["status", "is_rated"]
    list_select_related = ["host"]
    search_fields = ["id"]
    ordering = ["-created_at"]
    inlines = [SeatInline]
    actions = ["call_off"]
    has_add_permission = has_change_permission = has_delete_permission = never

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        """By ID or by link. Django's own search ignores case, and so uses no index."""
        words = re.findall(r"\w+", search_term.lower())[:20]
        return queryset.filter(pk__in=words) if search_term.strip() else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets an address filter by any column, and ?snapshot__contains= would tell who holds a card.
        return lookup.removesuffix("__exact") in self.list_filter

    def has_call_off_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tables.change_table")

    @admin.action(
        description=_("Call off the selected tables, and return the stakes"), permissions=["call_off"]
    )
    def call_off(self, request: HttpRequest, queryset: QuerySet[Table]) -> None:
        ended = [table for table in queryset.filter(status__in=LIVE) if self._void(request, table)]
        self.message_user(request, gettext("Tables called off: %(count)d.") % {"count": len(ended)})

    def _void(self, request: HttpRequest, table: Table) -> bool:
        moderator, reason = cast(User, request.user), gettext("Called off in the admin.")
        try:
            services.void(moderator=moderator, table=table, reason=reason)
        except Refused as refusal:
            self.message_user(request, f"{table}: {refusal}", messages.ERROR)
            return False
        self.log_change(request, table, str(Status.CANCELLED.label))
        return True
