from django import template
from django.utils.formats import number_format

from accounts import ledger
from accounts.models import User

register = template.Library()


@register.simple_tag
def points_balance(user: User) -> int:
    return ledger.balance(user)


@register.filter
def points(amount: int) -> str:
    """1,000 in English and 1 000 in Russian."""
    return number_format(amount, force_grouping=True)


@register.filter
def signed_points(change: int) -> str:
    return f"{'−' if change < 0 else '+'}{points(abs(change))}" if change else "0"
