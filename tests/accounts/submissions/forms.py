"""Builders: a browser that is held to the CSRF check, and what its forms carry."""

import re
from copy import deepcopy
from html import unescape

from django.test import Client

HIDDEN = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def twin_of(client):
    """The same browser, to which no later answer's cookies come."""
    twin = browser_of()
    twin.cookies = deepcopy(client.cookies)
    return twin


def hidden_in(response):
    """The hidden fields of the last form in the page's content."""
    form = response.text.partition("</main>")[0].rpartition("<form")[2]
    return {name: unescape(value) for name, value in HIDDEN.findall(form)}


def stamps(client, page="/"):
    found = dict(HIDDEN.findall(client.get(page).text))
    return {name: found[name] for name in ["csrfmiddlewaretoken", "form_key", "form_owner"]}
