"""The header's places, the home page, and the help."""

import re

import pytest
from django.urls import reverse

from games.tables import services
from games.tables.models.terms import ME, OPEN
from portal.indexing import PUBLIC_PAGES
from tests.games.tables.tables import client_of, open_table, person

pytestmark = pytest.mark.django_db


def links(page, part):
    """Each address in that navigation or section, and whether it is marked as current."""
    markup = re.search(rf'<(nav|section) (?:class|id)="{part}".*?</\1>', page.text, re.DOTALL)
    found = re.findall(r'href="(.*?)"( aria-current)?', markup[0] if markup else "")
    return {address: bool(mark) for address, mark in found}


def test_five_places_and_their_tabs_lead_to_every_part_of_the_portal(client):
    places = links(client.get("/"), "site-nav")
    reached = {*places, *(tab for place in places for tab in links(client.get(place), "place-tabs"))}

    assert len(places) <= 5
    assert {*map(reverse, PUBLIC_PAGES)} - reached == {"/", "/learn/", "/records/", "/privacy/"}


def test_a_page_marks_its_place_and_its_tab(client):
    page = client.get("/puzzles/")

    assert [address for address, is_current in links(page, "site-nav").items() if is_current] == ["/daily/"]
    assert links(page, "place-tabs") == {"/daily/": False, "/puzzles/": True}


def test_only_a_stranger_is_told_what_the_game_is(client):
    assert "New to the game?" in client.get("/").text
    assert "New to the game?" not in client_of(person("Anna")).get("/").text


def test_an_invitation_is_on_its_owners_home_page_until_it_is_answered():
    anna, boris = person("Anna"), person("Boris")
    table = open_table(anna, [ME, "@Boris", OPEN])
    assert list(links(client_of(boris).get("/"), "invitations")) == [table.get_absolute_url()]
    assert links(client_of(anna).get("/"), "invitations") == {}

    services.take_seat(table_id=table.pk, user=boris)

    home = client_of(boris).get("/")
    assert (links(home, "invitations"), list(links(home, "resume"))) == ({}, [table.get_absolute_url()])


@pytest.mark.parametrize("address", ["/help/", "/help/api/"])
def test_every_link_of_the_help_leads_somewhere_on_this_portal(address):
    client = client_of(person("Anna"))
    page = client.get(address)
    targets = {*re.findall(r'<a [^>]*?href="(.*?)"', page.text)}

    assert len(targets) > 20
    assert re.findall(r'(?:src=|"stylesheet" href=)"(?!/static/)', page.text) == []
    for target in targets:
        path, _mark, anchor = target.partition("#")
        reached = client.get(path) if path else page
        assert reached.status_code == 200, target
        assert not anchor or f'id="{anchor}"' in reached.text, target
