"""What makes the portal an app on a phone: the web manifest, the service worker and its offline page."""

import json
import zlib

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.locales import address_in
from accounts.models import SiteSettings

# --felt-dark in static/css/tokens.css.
FELT = "#123d2e"
ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]
OFFLINE_STYLES = ["css/tokens.css", "css/site.css", "css/controls.css", "css/parts.css"]
OFFLINE_SCRIPT, OFFLINE_ICON = "js/offline.js", "icon.svg"


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """Browsers ask for it without cookies, so the page names its language in the address."""
    content = {
        "id": "/",
        "start_url": "/",
        "display": "standalone",
        "lang": request.LANGUAGE_CODE,
        "name": str(SiteSettings.objects.current()),
        "description": _("The card game Thousand, live with friends or against the computer."),
        "theme_color": FELT,
        "background_color": FELT,
        "icons": [
            {
                "src": static(f"home-screen/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
        "shortcuts": [
            {"name": _("Lobby"), "url": reverse("lobby:lobby")},
            {"name": _("Tournaments"), "url": reverse("tournaments:calendar")},
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, which is its scope. It changes with the offline page, and so is renewed."""
    facts = {
        "cacheName": f"offline-{zlib.crc32(_offline_page().encode())}",
        "offlinePage": address_in(request.LANGUAGE_CODE, reverse("offline")),
        "files": list(map(_kept, [*OFFLINE_STYLES, OFFLINE_SCRIPT, OFFLINE_ICON])),
        "icon": static("home-screen/icon-192.png"),
    }
    script = render_to_string("portal/service_worker.js", {"settings_as_json": json.dumps(facts)})
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    styles = list(map(_kept, OFFLINE_STYLES))
    context = {"styles": styles, "script": _kept(OFFLINE_SCRIPT), "icon": _kept(OFFLINE_ICON)}
    return render_to_string("portal/offline.html", context)


def _kept(name: str) -> str:
    """An address of the offline page's own, so that the service worker answers for no other page's files."""
    return f"{static(name)}?offline"
