"""What search engines are offered: the public pages, each at an address per language, and nothing else."""

from typing import NamedTuple

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps.views import sitemap as render_sitemap
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.locales import address_in, follow_address, language_in_address
from accounts.models import SiteSettings

# Each route's description. Pages about particular people, such as profiles and games, are left out.
PUBLIC_PAGES = {
    "home": _("The card game Thousand, live with friends or against the computer."),
    "rules": _("The rules of Thousand with pictures: the auction, marriages, scoring and regional variants."),
    "learn": _("Learn Thousand in five minutes, by playing one guided deal."),
    "help": _("How to play Thousand here: with friends, in a club, in tournaments and on a phone."),
    "api_reference": _("Play Thousand from a program: the API’s reference, with an example."),
    "lobby:lobby": _("Join an open table of Thousand, watch a game, or find players of your strength."),
    "leaderboard": _("The best players of Thousand on this portal, by rating, points and wins."),
    "daily:today": _("Three new deals of Thousand every day, the same for everyone."),
    "puzzles:index": _("Puzzles in Thousand: what do you bid, give or lead?"),
    "tournaments:calendar": _("Coming, running and past tournaments in Thousand."),
    "clubs:clubs": _("A club for your company, with its own rules of Thousand, tournaments and seasons."),
    "scorepad:start": _("Keep the score of Thousand played with real cards, by your own rules."),
    "replay:upload": _("Open the record of a game of Thousand, to replay and review it."),
    "privacy": _("What this portal stores about you, and how to export or delete it."),
}


class PublicPage(NamedTuple):
    description: StrOrPromise
    canonical: str
    alternates: dict[str, str]


def for_templates(request: HttpRequest) -> dict[str, object]:
    """Lazy, because a partial does not need it."""
    return {"public_page": lambda: _public_page(request)}


def _public_page(request: HttpRequest) -> PublicPage | None:
    if not _is_indexed(request):
        return None
    plain = request.build_absolute_uri(request.path)
    alternates = {code: address_in(code, plain) for code, _name in settings.LANGUAGES}
    canonical = alternates.get(language_in_address(request), plain)
    return PublicPage(PUBLIC_PAGES[_route(request)], canonical, alternates | {"x-default": plain})


def _route(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def _is_indexed(request: HttpRequest) -> bool:
    """Any other parameter makes a variant, which may be private: the rules of one table, say."""
    return (
        _route(request) in PUBLIC_PAGES
        and request.GET.keys() <= {"language"}
        and not SiteSettings.objects.current().is_private
    )


class IndexingMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """A header, because the admin, records and CSV files have no `<meta>` of ours."""
        if response.status_code != 200 or not _is_indexed(request):
            response.setdefault("X-Robots-Tag", "noindex")
        elif language_in_address(request):
            follow_address(request, response)
        return response


class PublicPages(Sitemap[str]):
    i18n = alternates = True

    def items(self) -> list[str]:
        return list(PUBLIC_PAGES)

    def location(self, item: str) -> str:
        return address_in(str(translation.get_language()), reverse(item))


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    if SiteSettings.objects.current().is_private:
        raise Http404
    return render_sitemap(request, {"pages": PublicPages})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {"sitemap": request.build_absolute_uri(reverse("sitemap"))}
    return render(request, "portal/robots.txt", context, content_type="text/plain; charset=utf-8")
