"""Staff read the books, and write to them in one way: by adding an adjustment."""

import re
from typing import Any, cast
from urllib.parse import urlencode

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AdminTextInputWidget
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import ledger
from accounts.admin.paging import LongListAdmin
from accounts.admin.permissions import never
from accounts.models import Account, Entry, User

MAX_ADJUSTMENT = 1_000_000
MOST_NAMES = 50
SEARCH_HELP = _("A player’s name or a part of it, or the link or ID of a table or a tournament.")
OWNER_ID = re.compile(r"\b[a-z0-9]{12}\b")


def accounts_found_by(term: str) -> list[int]:
    """Found first and by index. Matching text across the ledger's joins would read all of it."""
    pots = [
        f"/{kind}/{key}/" for key in OWNER_ID.findall(term.lower())[:5] for kind in ("tables", "tournaments")
    ]
    named = User.objects.named(term).values_list("pk", flat=True)
    players = named or User.objects.matching(term).filter(is_guest=False).values_list("pk", flat=True)
    found = Account.objects.filter(Q(user__in=list(players[:MOST_NAMES])) | Q(pot__in=pots))
    return list(found.values_list("pk", flat=True))


class AdjustmentForm(forms.ModelForm[Entry]):
    player = forms.CharField(label=pgettext_lazy("ledger", "Player"))
    change = forms.IntegerField(
        label=pgettext_lazy("ledger", "Change"),
        help_text=_("Points to give. A negative number takes points away."),
        min_value=-MAX_ADJUSTMENT,
        max_value=MAX_ADJUSTMENT,
    )
    reason = forms.CharField(
        label=pgettext_lazy("ledger", "Reason"),
        help_text=_("The player will see it on their statement."),
        max_length=Entry._meta.get_field("reason").max_length,
        error_messages={"required": _("Give the reason for the adjustment.")},
        widget=AdminTextInputWidget,
    )

    class Meta:
        model = Entry
        fields = ["player", "change", "reason"]

    def clean_player(self) -> User:
        player = User.objects.named(self.cleaned_data["player"]).first()
        if player is None:
            raise ValidationError(_("No player has this name."))
        if player.is_guest:
            raise ValidationError(_("Guests have no play points."))
        return player

    def clean_change(self) -> int:
        change: int = self.cleaned_data["change"]
        if not change:
            raise ValidationError(_("An adjustment of 0 changes nothing."))
        player = self.cleaned_data.get("player")
        if player and (balance := ledger.balance(player)) + change < 0:
            raise ValidationError(
                _("The player has only %(balance)d, and a balance cannot go below zero."),
                params={"balance": balance},
            )
        return change


@admin.register(Account)
class AccountAdmin(LongListAdmin[Account]):
    list_display = ["__str__", "balance", "adjust"]
    list_select_related = ["user"]
    search_fields = ["user", "pot"]
    search_help_text = SEARCH_HELP
    ordering = ["-balance"]
    fields = ["user", "pot", "balance"]
    has_add_permission = has_change_permission = has_delete_permission = never

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Account], search_term: str
    ) -> tuple[QuerySet[Account], bool]:
        term = search_term.strip()
        return queryset.filter(pk__in=accounts_found_by(term)) if term else queryset, False

    @admin.display(description=pgettext_lazy("ledger", "Adjustment"))
    def adjust(self, account: Account) -> str:
        if account.user is None:
            return ""
        query = urlencode({"player": account.user.username})
        return format_html('<a href="{}?{}">{}</a>', reverse("admin:accounts_entry_add"), query, _("Adjust"))


@admin.register(Entry)
class EntryAdmin(LongListAdmin[Entry]):
    form = AdjustmentForm
    list_display = ["made_at", "kind", "source", "target", "amount", "reason", "author"]
    list_filter = ["kind"]
    list_select_related = ["source__user", "target__user", "author"]
    search_fields = ["source", "target"]
    search_help_text = SEARCH_HELP
    has_change_permission = has_delete_permission = never

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Entry], search_term: str
    ) -> tuple[QuerySet[Entry], bool]:
        if term := search_term.strip():
            accounts = accounts_found_by(term)
            queryset = queryset.filter(Q(source__in=accounts) | Q(target__in=accounts))
        return queryset, False

    def get_fields(self, request: HttpRequest, obj: Entry | None = None) -> Any:
        return self.list_display if obj else AdjustmentForm.Meta.fields

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        context = {**(extra_context or {}), "title": _("Adjust a player's points")}
        try:
            return super().add_view(request, form_url, context)
        except ledger.NotEnoughPoints:
            # The player spent the points just after the form was checked. Checked again, it says so.
            return super().add_view(request, form_url, context)

    def save_form(self, request: HttpRequest, form: AdjustmentForm, change: bool) -> Entry:
        return ledger.adjust(
            user=form.cleaned_data["player"],
            change=form.cleaned_data["change"],
            reason=form.cleaned_data["reason"],
            author=cast(User, request.user),
        )

    def save_model(self, *args: Any, **kwargs: Any) -> None:
        """The ledger has saved the entry."""

    def save_related(self, *args: Any, **kwargs: Any) -> None:
        """An entry has no related rows to save."""
