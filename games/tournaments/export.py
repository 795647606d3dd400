"""The standings as a spreadsheet's file."""

import csv
import io
from collections.abc import Iterable, Iterator

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.tournaments.models import Result, Tournament
from games.tournaments.pages import crosstable
from games.tournaments.wording import round_name, trimmed

FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def download(title: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """With the mark by which Excel knows UTF-8, and with the separators of the reader's language."""
    file, name = io.StringIO(), f"{slugify(title, allow_unicode=True) or 'standings'}.csv"
    csv.writer(file, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",").writerows(rows)
    return HttpResponse(
        file.getvalue().encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)},
    )


def standings(tournament: Tournament) -> Iterator[list[object]]:
    rounds = [round_name(tournament, number) for number in range(1, tournament.round + 1)]
    totals = [pgettext("tournament", "Points"), _("Score"), _("Contracts made"), _("Lot"), _("Prize")]
    yield [pgettext("tournament", "Place"), _("Player"), *totals, *rounds]
    for entry, results in crosstable.rows(tournament, tournament.entries.ranked()):
        line = [trimmed(entry.points), entry.score, entry.contracts, entry.lot, entry.prize]
        yield [entry.rank, as_text(str(entry)), *line, *(_earned(tournament, each) for each in results)]


def as_text(name: str) -> str:
    return f"'{name}" if name.startswith(FORMULA_SIGNS) else name


def _earned(tournament: Tournament, result: Result | None) -> str:
    """The round's points or, where the place is what counts, the place. A forfeit has neither."""
    if result is None or result.points is None:
        return ""
    if result.is_forfeit:
        return _("forfeit")
    return str(result.place) if tournament.is_deciding(result.match.round) else trimmed(result.points)
