import re
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from accounts.site import change_site
from portal.indexing import PUBLIC_PAGES
from tests.games.tables.tables import client_of, open_table, person

pytestmark = pytest.mark.django_db

HOST = "http://testserver"
LANGUAGES = list(dict(settings.LANGUAGES))


def found(pattern, page):
    return re.findall(pattern, page.text)


def language_of(page):
    return found(r'<html lang="(\w+)"', page)[0]


def is_hidden(page):
    by_header, by_markup = "noindex" in page.get("X-Robots-Tag", ""), 'content="noindex"' in page.text
    assert by_header == by_markup
    return by_header


def test_every_address_of_the_sitemap_is_a_page_of_its_own_in_its_language(client):
    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    titles, descriptions = set(), set()

    assert len(sitemap) == len(PUBLIC_PAGES) * len(LANGUAGES)
    for entry in sitemap:
        address, page = entry[0].text, Client().get(entry[0].text)
        listed = {link.get("hreflang"): link.get("href") for link in entry[1:]}
        assert page.status_code == 200
        assert not is_hidden(page), address
        assert listed[language_of(page)] == address
        assert found(r'rel="canonical" href="(.*?)"', page) == [address]
        alternates = dict(found(r'hreflang="(.*?)" href="(.*?)"', page))
        assert alternates == listed | {"x-default": address.partition("?")[0]}
        titles.add((language_of(page), *found(r"<title>(.*?)</title>", page)[:1]))
        descriptions.add(*found(r'name="description" content="(.+?)"', page))
    assert len(titles) == len(descriptions) == len(sitemap)


def test_whoever_comes_by_a_languages_address_goes_on_in_it_until_they_switch(client):
    page = client.get("/rules/?language=ru")
    assert language_of(client.get("/help/")) == "ru"

    [back] = found(r'name="next" value="(.*?)"', page)
    switched = client.post("/i18n/setlang/", {"language": "en", "next": back}, follow=True)

    assert (switched.request["PATH_INFO"], language_of(switched)) == ("/rules/", "en")


def test_a_link_in_another_language_does_not_change_a_picked_one(client):
    client.post("/i18n/setlang/", {"language": "en"})

    assert language_of(client.get("/rules/?language=ru")) == "ru"
    assert language_of(client.get("/rules/")) == "en"


def test_an_unknown_language_gives_the_plain_page(client):
    page = client.get("/help/?language=%22xx")

    assert found(r'rel="canonical" href="(.*?)"', page) == [f"{HOST}/help/"]
    assert settings.LANGUAGE_COOKIE_NAME not in page.cookies


def test_pages_about_people_and_their_games_are_not_indexed():
    anna = person("Anna")
    table, client = open_table(anna), client_of(anna)
    private = [
        table.get_absolute_url(),
        f"/rules/?table={table.pk}",
        "/players/Anna/",
        "/accounts/",
        "/none/",
    ]

    for address in private:
        page = client.get(address)
        assert is_hidden(page), address
        assert "hreflang" not in page.text
    assert client.get("/admin/login/")["X-Robots-Tag"] == "noindex"


def test_robots_are_given_the_sitemap_and_kept_from_no_public_page(client):
    robots = client.get("/robots.txt")
    rules = [re.escape(each).replace(r"\*", ".*") for each in found(r"Disallow: (.*)", robots)]

    def is_closed(address):
        return any(re.match(rule, address) for rule in rules)

    assert robots.text.startswith("User-agent: *\n")
    assert f"Sitemap: {HOST}/sitemap.xml\n" in robots.text
    assert [route for route in PUBLIC_PAGES if is_closed(f"{reverse(route)}?language=ru")] == []
    assert is_closed("/tables/abc/replay/")
    assert not is_closed("/tables/abc/")


@pytest.mark.parametrize("sign_up", ["invitation", "closed"])
def test_a_private_portal_offers_crawlers_nothing(client, sign_up):
    change_site(sign_up=sign_up)
    member = client_of(person("Anna"))

    assert client.get("/robots.txt").text.split() == ["User-agent:", "*", "Disallow:", "/"]
    assert client.get("/sitemap.xml").status_code == 302
    assert member.get("/sitemap.xml").status_code == 404
    assert is_hidden(member.get("/"))
    assert is_hidden(client.get("/privacy/"))
    assert not {"/rules/", "/help/", "/lobby/"} & {*found(r'href="(.*?)"', client.get("/accounts/login/"))}
