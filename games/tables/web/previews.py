"""What a messenger shows of a table's link. It is made of the terms and the names, and so has no card."""

from __future__ import annotations

from contextlib import nullcontext
from typing import NamedTuple

from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.locales import as_read_by
from games.tables.models import Status, Table


class Preview(NamedTuple):
    title: str
    description: str
    address: str
    picture: str

    @classmethod
    def of(cls, table: Table, request: HttpRequest) -> Preview:
        """In the host's language: the messenger that fetches it has none of its own."""
        seat = table.seat_of(table.host_id)
        host = seat.user if seat else None
        with as_read_by(host) if host and host.language else nullcontext():
            if host and table.status == Status.WAITING:
                title = _("%(name)s invites you to play Thousand") % {"name": host.display_name}
            else:
                title = _("A game of Thousand: %(names)s") % {"names": ", ".join(map(str, table.roster))}
            description = " · ".join(_terms(table))
        links = map(request.build_absolute_uri, [table.get_absolute_url(), static("preview.png")])
        return cls(title, description, *links)


def _terms(table: Table) -> list[str]:
    deals = table.conventions.deal_limit
    terms = [
        str(table.preset or ""),
        ngettext("%d player", "%d players", table.size) % table.size,
        ngettext("%d deal", "%d deals", deals) % deals if deals else "",
        table.clock.label if table.clock.is_slow else "",
        _("Stake %(stake)s") % {"stake": table.stake} if table.stake else "",
        _("Rated") if table.is_rated else "",
        "" if table.is_rated or table.stake else _("No account needed"),
    ]
    return list(filter(None, terms))
