"""The part of the content security policy that depends on the request. The rest is a setting."""

from contextlib import suppress
from dataclasses import replace

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase


class PolicyMiddleware(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        """Older Safari does not count a page's own sockets as 'self'."""
        parts = super().get_policy_parts(request, response, report_only)
        with suppress(DisallowedHost):
            # A policy has no syntax for an IPv6 literal.
            if not (host := request.get_host()).startswith("["):
                sockets = {"connect-src": [f"ws://{host}", f"wss://{host}"]}
                return replace(parts, update=sockets | (parts.update or {}))
        return parts
