"""Changing the site's settings, and what pages need of them."""

from django.core.cache import cache
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from accounts.mail.links import absolute_url
from accounts.models import SiteSettings
from accounts.models.site import CACHE_KEY, CACHED_SECONDS, new_key

MEMBERS_ONLY = _("This portal is for its members. Log in to go on.")
INVITATION = "invitation"


def change_site(**choices: str) -> None:
    """Call it outside a transaction: the cache would not roll back."""
    site, _created = SiteSettings.objects.update_or_create(pk=1, defaults=choices)
    cache.set(CACHE_KEY, site, CACHED_SECONDS)


def replace_invitation() -> None:
    change_site(invitation_key=new_key())


def invitation_link(site: SiteSettings) -> str:
    return absolute_url(reverse("account_signup", query={INVITATION: site.invitation_key}))


def for_templates(request: HttpRequest) -> dict[str, object]:
    """Lazy, because a partial needs neither."""
    return {
        "this_site": SimpleLazyObject(SiteSettings.objects.current),
        "is_shut_out": lambda: not SiteSettings.objects.current().admits(request.user),
    }
