from typing import cast

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from accounts.access import registered_only
from accounts.forms import SignupForm
from accounts.models import User


class SignupView(allauth.SignupView):
    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return super().form_valid(form)
        except ValidationError as lost_race:
            form.add_error(None, lost_race)
            return cast(HttpResponse, self.form_invalid(form))


@registered_only
def account(request: HttpRequest) -> HttpResponse:
    address = EmailAddress.objects.filter(user=cast(User, request.user)).order_by("-verified").first()
    return render(request, "account/account.html", {"address": address})


def logout(request: HttpRequest) -> HttpResponseBase:
    if request.user.is_authenticated and request.user.is_guest:
        # A guest could never get back in.
        return redirect("account_signup")
    return allauth.logout(request)
