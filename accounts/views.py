from http import HTTPStatus
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import first_admin, ledger
from accounts.access import registered_only
from accounts.forms import FirstAdminForm, SignupForm
from accounts.models import Entry, SiteSettings, User
from accounts.names import MAX_TYPED_LENGTH
from accounts.nicknames import choose_nickname
from accounts.site import INVITATION
from core.errors import Refused

ENTRIES_PER_PAGE = 25


class SignupView(allauth.SignupView):
    def is_open(self) -> bool:
        return SiteSettings.objects.current().lets_sign_up(self.request.GET.get(INVITATION, "").strip())

    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", status=HTTPStatus.FORBIDDEN)

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return super().form_valid(form)
        except ValidationError as lost_race:
            form.add_error(None, lost_race)
            return cast(HttpResponse, self.form_invalid(form))


class FirstAdminSignupView(SignupView):
    template_name = "account/first_admin.html"

    def is_open(self) -> bool:
        return True

    def get_form_class(self) -> type[FirstAdminForm]:
        return FirstAdminForm

    def get_success_url(self) -> str:
        return reverse("hosting:site")


@never_cache
def become_first_admin(request: HttpRequest) -> HttpResponseBase:
    """Only a POST uses the link up. A host who has signed up already keeps that account."""
    key, user = request.GET.get("key", ""), request.user
    try:
        first_admin.check(key)
        if not isinstance(user, User) or user.is_guest:
            return FirstAdminSignupView.as_view()(request)
        if request.method != "POST":
            return render(request, "account/first_admin.html")
        first_admin.appoint(key=key, account=lambda: user)
    except first_admin.BadKey:
        return render(request, "account/first_admin_gone.html", status=HTTPStatus.FORBIDDEN)
    return redirect("hosting:site")


def reset_password(request: HttpRequest) -> HttpResponseBase:
    if not settings.SENDS_MAIL:
        return render(request, "account/password_reset_by_staff.html")
    return allauth.password_reset(request)


class PasswordResetFromKeyView(allauth.PasswordResetFromKeyView):
    def logout(self) -> None:
        """allauth logs out whoever opens another account's link. A guest would lose their games by it."""
        if not cast(User, self.request.user).is_guest:
            super().logout()


def confirm_email(request: HttpRequest, key: str) -> HttpResponseBase:
    """The link proves the mailbox and the login proves the account. After a typo, nobody has both."""
    confirmation: Any = EmailConfirmationHMAC.from_key(key)
    if confirmation and confirmation.email_address.user_id != request.user.pk:
        if not request.user.is_authenticated or request.user.is_guest:
            messages.info(request, _("To confirm the email, log in to the account that it was given for."))
            return redirect_to_login(request.get_full_path())
        return render(request, "account/email_of_another.html", status=HTTPStatus.FORBIDDEN)
    return allauth.confirm_email(request, key=key)


@registered_only
def account(request: HttpRequest) -> HttpResponse:
    address = EmailAddress.objects.filter(user=cast(User, request.user)).order_by("-verified").first()
    return render(request, "account/account.html", {"address": address})


@registered_only
def statement(request: HttpRequest) -> HttpResponse:
    own = ledger.account_of(cast(User, request.user))
    context = {
        "balance": own.balance,
        "staked": ledger.staked(own),
        "shortfall": ledger.shortfall(own),
        "topped_up_today": ledger.topped_up_today(own),
        "top_up_level": ledger.TOP_UP_LEVEL,
        "page": Paginator(Entry.objects.statement(own), ENTRIES_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "account/points.html", context)


@registered_only
def top_up(request: HttpRequest) -> HttpResponse:
    # Someone whose session had ended comes back from logging in with a GET.
    if request.method == "POST":
        try:
            amount = ledger.top_up(user=cast(User, request.user))
        except ledger.AlreadyToppedUp:
            messages.error(request, _("You have had today's top-up. The next comes after midnight UTC."))
        except ledger.NotRunOut:
            refusal = _("The top-up is for those who have less than %(level)d, counting their stakes.")
            messages.error(request, refusal % {"level": ledger.TOP_UP_LEVEL})
        else:
            done = ngettext("%(amount)d play point added.", "%(amount)d play points added.", amount)
            messages.success(request, done % {"amount": amount})
    return redirect("account_points")


def logout(request: HttpRequest) -> HttpResponseBase:
    if request.user.is_authenticated and request.user.is_guest:
        # A guest could never get back in.
        return redirect("account_signup")
    return allauth.logout(request)


@require_POST
def nickname(request: HttpRequest) -> HttpResponse:
    back, typed = request.POST.get("next", ""), request.POST.get("nickname", "")
    back = back if url_has_allowed_host_and_scheme(back, None) and back.startswith("/") else "/"
    try:
        if request.user.is_authenticated:
            choose_nickname(guest=request.user, typed=typed)
    except Refused as refusal:
        return retype_nickname(request, refusal, back)
    return HttpResponseRedirect(back)


def retype_nickname(request: HttpRequest, refusal: Refused, back: str) -> HttpResponse:
    messages.error(request, str(refusal))
    typed = request.POST.get("nickname", "")[:MAX_TYPED_LENGTH]
    return HttpResponseRedirect(f"{back}?{urlencode({'nickname': typed})}")
