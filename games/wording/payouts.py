"""Payout methods, and the arithmetic of a payment."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.engine import Debt, PayoutMethod
from games.engine.payout import FULL_SCORE

METHODS = {PayoutMethod.SHORTFALL: _("By shortfall"), PayoutMethod.SCORED: _("By points scored")}


def method_choices() -> list[tuple[str, StrOrPromise]]:
    return [(str(method), label) for method, label in METHODS.items()]


def arithmetic(debt: Debt, *, paid: int, score: int, stake: int, method: PayoutMethod) -> str:
    amounts = {"paid": paid, "stake": stake}
    if debt is Debt.LEFT:
        return gettext("Left the game, and pays %(paid)d of the stake of %(stake)d") % amounts
    if debt is Debt.BUST:
        return gettext("Fell to −1000, and pays %(paid)d of the stake of %(stake)d") % amounts
    if method is PayoutMethod.SCORED:
        formula = f"{stake} × {score} / {FULL_SCORE}"
    else:
        formula = f"{stake} × ({FULL_SCORE} {'+' if score < 0 else '−'} {abs(score)}) / {FULL_SCORE}"
    if 0 <= score <= FULL_SCORE:
        return f"{formula} → {paid}"
    is_below_zero = (score < 0) == (method is PayoutMethod.SCORED)
    limit = gettext("at least 0") if is_below_zero else gettext("at most the stake")
    return f"{formula.replace('-', '−')}, {limit}: {paid}"
