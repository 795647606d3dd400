from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.tournaments import wording
from games.tournaments.models import Tournament
from games.tournaments.pages.banner import Banner

register = template.Library()
register.filter(wording.round_name)
register.filter(wording.trimmed)
register.filter(Tournament.is_deciding)
register.filter(Tournament.is_duplicate)
register.filter(Tournament.is_final)


@register.inclusion_tag("tournaments/banner.html")
def tournament_banner(request: HttpRequest) -> dict[str, Banner | None]:
    return {"banner": Banner.of(request.user.pk, request.path)}


@register.filter
def countdown(tournament: Tournament) -> SafeString:
    """The time left on the tournament's timer. A script counts it down, unless the tournament is paused."""
    seconds = (
        max(0, round((tournament.due_at - tournament.timer_now).total_seconds())) if tournament.due_at else 0
    )
    minutes, rest = divmod(seconds, 60)
    left = "" if tournament.paused_at else format_html(' data-seconds-left="{}"', seconds)
    return format_html('<span role="timer"{}>{}:{}</span>', left, minutes, f"{rest:02}")
