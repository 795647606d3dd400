"""The web manifest, by which a phone adds the portal to its home screen."""

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

# --felt-dark in static/css/tokens.css.
FELT = "#123d2e"
ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    """Browsers ask without cookies, so the page names its language in the address."""
    language = request.GET.get("language")
    if language not in dict(settings.LANGUAGES):
        language = translation.get_language()
    with translation.override(language):
        content = {
            "id": "/",
            "start_url": "/",
            "display": "standalone",
            "lang": language,
            "name": _("Thousand"),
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
