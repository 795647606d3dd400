"""What the pages of any app wrap a view about a table in."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import NeedsAccount
from core.errors import Refused
from core.limits import VisitorLimit
from games.tables.models import Table
from games.tables.models.access import Sealed

# These pages grow with the game.
COSTLY_PAGES = VisitorLimit("costly-pages", by_account=120, by_address=600, seconds=60)

View = Callable[..., HttpResponse]


def table_page(view: View) -> View:
    """A page about a table, which it gets by `access_table`."""

    @never_cache
    @wraps(view)
    def page(request: HttpRequest, **route: str) -> HttpResponse:
        try:
            return view(request, **route)
        except Table.DoesNotExist as error:
            raise Http404 from error
        except Sealed as sealed:
            return render(request, "tables/sealed.html", {"table": sealed.table}, status=HTTPStatus.FORBIDDEN)

    return page


def table_action(view: View) -> View:
    """A POST whose refusal is shown as a message on the table's page, or else on the home page.

    A guest who needs an account comes there by way of signing up.
    """

    @require_POST
    @wraps(view)
    def action(request: HttpRequest, **route: str) -> HttpResponse:
        try:
            return view(request, **route)
        except Table.DoesNotExist as error:
            raise Http404 from error
        except Refused as refusal:
            messages.error(request, str(refusal))
            page = reverse("tables:table", args=[route["table_id"]]) if "table_id" in route else "/"
            return (
                redirect_to_login(page, "account_signup")
                if isinstance(refusal, NeedsAccount)
                else redirect(page)
            )

    return action
