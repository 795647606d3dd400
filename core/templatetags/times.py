"""Times are rendered in UTC, and static/js/times.js puts them into the reader's zone."""

from datetime import UTC, datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def moment(at: datetime) -> SafeString:
    return _time(at, "moment", "j E, H:i T")


@register.filter
def day(at: datetime) -> SafeString:
    return _time(at, "day", "j E Y")


@register.filter
def hour(at: datetime) -> SafeString:
    return _time(at, "hour", "H:i T")


@register.filter
def weekly(at: datetime) -> SafeString:
    return _time(at, "weekly", "l, H:i T")


def _time(at: datetime, style: str, pattern: str) -> SafeString:
    at = at.astimezone(UTC)
    stamp = at.isoformat(timespec="seconds")
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>', stamp, style, date_format(at, pattern)
    )
