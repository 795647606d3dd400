"""Whether the portal answers at its public address, asked as a visitor would."""

import json
import socket
import ssl
import time
from contextlib import closing
from http.client import HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from portal.hosting.findings import Finding, note, problem, well

TIMEOUT = 5
# Caddy renews a certificate when a third of its life is left.
LEAST_LIFE_LEFT = 1 / 6
DAY = 24 * 60 * 60


def check_address() -> Finding:
    facts = {"address": settings.PUBLIC_ORIGIN}
    if not settings.BEHIND_PROXY or not any(host.is_public for host in settings.HOSTS):
        return note(
            _("The portal has no public address with HTTPS."),
            _("That will do at home. On the internet, use “thousand install” to keep passwords safe."),
        )
    try:
        is_ours, began, ends = _visit(settings.PUBLIC_ORIGIN)
    except socket.gaierror:
        return problem(
            _("The name in %(address)s is not found.") % facts,
            _("Where you bought the domain, add an A record with this server’s IP address."),
        )
    except ssl.SSLError as error:
        return problem(_("%(address)s has no valid certificate.") % facts, _certificate_advice(), str(error))
    except (OSError, HTTPException) as error:
        return problem(_("%(address)s does not answer.") % facts, _certificate_advice(), str(error))
    if not is_ours:
        return problem(
            _("%(address)s answers, but not with this portal.") % facts,
            _("Check that the portal is running, and that the domain leads to this server."),
        )
    left = ends - time.time()
    fact = _("%(address)s works. Days left on its certificate: %(days)d.") % {**facts, "days": left // DAY}
    return well(fact) if left > (ends - began) * LEAST_LIFE_LEFT else problem(fact, _certificate_advice())


def _certificate_advice() -> str:
    return _(
        "Check that the domain leads to this server, and that its firewall lets ports 80 and 443 in. "
        "“sudo journalctl -u caddy” shows what Caddy has tried."
    )


def _visit(origin: str) -> tuple[bool, float, float]:
    """Whether a portal's health check answers, and the certificate's first and last moments."""
    with closing(HTTPSConnection(urlsplit(origin).netloc, timeout=TIMEOUT)) as link:
        link.request("GET", "/healthz")
        certificate = link.sock.getpeercert() or {}
        try:
            is_ours = "sweep" in json.loads(link.getresponse().read(1000))
        except (ValueError, TypeError):
            is_ours = False
    began, ends = (ssl.cert_time_to_seconds(str(certificate[key])) for key in ("notBefore", "notAfter"))
    return is_ours, began, ends
