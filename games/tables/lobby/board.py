"""The lobby's list of tables."""

from functools import lru_cache

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import translation

from games.tables.listings import Listing
from games.tables.lobby.forms import FilterForm
from games.tables.models import Status

SHOWN = {Status.WAITING: 30, Status.PLAYING: 15}


def board(filters: FilterForm) -> dict[str, object]:
    """The newest tables that pass the filters. It is the same for every reader."""
    tables = filters.tables().with_roster().order_by("-created_at")
    context: dict[str, object] = {"is_filtered": any(filters.cleaned_data.values())}
    for status, count in SHOWN.items():
        context[status.value] = [Listing.of(table) for table in tables.filter(status=status)[:count]]
    return context


@lru_cache(maxsize=64)
def rendered_board(query: str, language: str, change: str) -> str:
    """`change` names the event that is being answered, so that its readers share one rendering."""
    with translation.override(language):
        return render_to_string("lobby/lobby.html#board", board(FilterForm(QueryDict(query))))
