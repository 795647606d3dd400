"""The rules page and its pictures. The worked examples are read off the page and put to the engine."""

import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags

from games.engine import CONVENTIONS, PACK, Cards, PayoutMethod, Record

pytestmark = pytest.mark.django_db


@pytest.fixture
def html(client):
    return client.get("/rules/").text


@pytest.fixture
def deck():
    return Path(finders.find("cards/deck.svg")).read_text()


def part(html, tag, name):
    return re.search(rf'<{tag} id="{name}".*?</{tag}>', html, re.DOTALL)[0]


def cards_in(html):
    return re.findall(r'\.svg#([9JQKTA][SCDH])"', html)


def numbers_in(html):
    text = strip_tags(html).replace("\N{MINUS SIGN}", "-")
    return [int(number) for number in re.findall(r"-?\d+", text)]


def rows_of(table):
    body = table.partition("<tbody>")[2].replace("<td", " <td")
    return [numbers_in(row) for row in body.split("</tr>")[:-1]]


def ids_in(markup):
    return re.findall(r' id="([^"]+)"', markup)


def test_the_contents_list_every_section_in_order(html):
    contents = re.search(r'<nav class="rules__contents".*?</nav>', html, re.DOTALL)[0]
    sections = re.findall(r'<section id="([^"]+)"', html)
    assert "barrel" in sections
    assert re.findall(r'href="#([^"]+)"', contents) == sections


def test_every_link_within_the_page_leads_somewhere(html):
    targets = set(re.findall(r'<a href="#([^"]+)"', html))
    assert "convention-redeal" in targets
    assert targets <= set(ids_in(html))


def test_every_convention_is_explained_with_its_default(client):
    response = client.get("/rules/")
    listed = [*response.context["classic"], *response.context["further"]]
    assert len(listed) == len(CONVENTIONS)
    for convention in listed:
        entry = unescape(part(response.text, "div", f"convention-{convention.key}"))
        assert str(convention.title) in entry
        assert str(convention.explanation) in entry
        assert f"Default: {convention.default_label}" in entry


@pytest.mark.parametrize("section", ["scoring", "end", "payout"])
def test_the_portals_own_choices_are_marked(html, section):
    assert "This portal\N{RIGHT SINGLE QUOTATION MARK}s choice" in part(html, "section", section)


def test_the_russian_page_has_no_english_left(client):
    html = client.get("/rules/", headers={"Accept-Language": "ru"}).text
    text = unescape(strip_tags(part(html, "main", "main")))
    assert "Бочка" in text
    assert re.findall(r"[A-Za-z]{2,}", text) == []


def test_the_worked_deal_is_legal_and_scores_as_shown(html):
    hand, talon, gifts = (
        " ".join(cards_in(part(html, "div", f"example-{name}"))) for name in ("hand", "talon", "gifts")
    )
    auction = ["bid 105", "bid 110", "pass", "bid 115", "bid 120", "bid 125", "pass"]
    plays = [f"play {card}" for card in cards_in(part(html, "ol", "example-tricks"))]
    deal = {
        "hands": [hand, "JH KS 9S AC JC KD QD", "9H QS JS TC KC AD TD"],
        "talon": talon,
        "moves": [*auction, f"give {gifts}", "contract 160", *plays],
    }
    record = Record.from_dict(
        {
            "format": "thousand/1",
            "players": ["You", "Left", "Right"],
            "start": {"hundred": 2},
            "deals": [deal],
        }
    )
    shown = rows_of(part(html, "table", "example-score"))
    assert shown == [[79, 100, 160], [24, 0, 25], [17, 0, 15]]
    assert list(record.game.scores) == [scored for _, _, scored in shown]


def test_each_worked_trick_shows_the_points_of_its_cards(html):
    tricks = part(html, "ol", "example-tricks").split("</li>")[:-1]
    assert len(tricks) == 8
    for trick in tricks:
        assert numbers_in(trick)[-1] == Cards.parse(" ".join(cards_in(trick))).points


def test_the_worked_payouts_are_what_the_engine_charges(html):
    assert rows_of(part(html, "table", "example-payout")) == [
        [score, PayoutMethod.SHORTFALL.owed(100, score), PayoutMethod.SCORED.owed(100, score)]
        for score in (760, 300, -120)
    ]


def test_the_deck_has_every_picture_once(deck):
    ids = ids_in(deck)
    assert len(ids) == len(set(ids))
    assert set(ids) >= {
        "back",
        *map(str, PACK),
        *(f"suit-{suit}" for suit in "SCDH"),
        *(f"rank-{rank}" for rank in "9T"),
        *(f"letter-{ord(letter):x}" for letter in "JQKAВДКТ"),
        *re.findall(r' href="#([^"]+)"', deck),
    }


def test_the_deck_keeps_to_what_every_browser_draws_from_an_external_sprite(deck):
    elements = list(ElementTree.fromstring(deck).iter())
    tags = {element.tag.rpartition("}")[2] for element in elements}
    assert tags <= {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle"}
    assert not any("style" in element.attrib for element in elements)
