from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.tournaments.models import Tournament


def round_name(tournament: Tournament, number: int) -> str:
    return _("Final") if tournament.is_final(number) else _("Round %(number)d") % {"number": number}


def trimmed(points: Decimal) -> str:
    """6, 4.5 or 3.33, with the decimal sign of the reader's language."""
    return number_format(points.normalize())
