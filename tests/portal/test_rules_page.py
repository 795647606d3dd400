"""The rules page and its pictures. The worked examples are read off the page and put to the engine."""

import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags

from accounts.models import User
from games.engine import CONVENTIONS, PACK, Cards, PayoutMethod, Record
from games.tables.models import Preset
from tests.games.tables.tables import open_table
from tests.sockets import text_of

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["Classic", "Polish", "To 1000"])
def preset(request):
    return Preset.objects.get(name=request.param)


@pytest.fixture
def html(client, preset):
    return client.get(f"/rules/?preset={preset.pk}").text


def text_for(client, **conventions):
    table = open_table(User.objects.get_or_create(username="Anna")[0], conventions=conventions)
    html = client.get(f"/rules/?table={table.pk}").text
    table.delete()
    return text_of(html[html.index('<section id="cards"') : html.index('<section id="conventions"')])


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
    assert ("barrel" in sections) != ("lock" in sections)
    assert re.findall(r'href="#([^"]+)"', contents) == sections


def test_every_convention_changes_what_the_page_tells(client):
    for key, convention in CONVENTIONS.items():
        other = next(value for value in convention.values if value != convention.default)
        base = {"golden": True} if key == "golden_120" else {}

        assert text_for(client, **base, **{key: other}) != text_for(client, **base), key


def test_the_polish_game_has_no_word_of_what_it_lacks(client):
    text = text_for(client, **Preset.objects.get(name="Polish").convention_values)

    assert re.findall("barrel|bolt|conced|880|121", text) == []
    assert all(words in text for words in ("adds 10", "with 800 or more", "bomb", "beat the trick"))


@pytest.mark.parametrize("query", ["", "?preset=0", "?preset=x%00", "?table=gone", "?table=%00"])
@pytest.mark.parametrize(("language", "section"), [("en", "barrel"), ("pl-PL,pl;q=0.9,en;q=0.8", "lock")])
def test_it_opens_with_the_preset_that_the_browser_is_offered_first(client, query, language, section):
    assert (
        f'<section id="{section}"'
        in client.get(f"/rules/{query}", headers={"Accept-Language": language}).text
    )


@pytest.mark.parametrize("section", ["scoring", "end", "payout"])
def test_the_portals_own_choices_are_marked(html, section):
    assert "This portal\N{RIGHT SINGLE QUOTATION MARK}s choice" in part(html, "section", section)


def test_the_russian_page_has_no_english_left(client, preset):
    html = client.get(f"/rules/?preset={preset.pk}", headers={"Accept-Language": "ru"}).text
    text = unescape(strip_tags(part(html, "main", "main")))
    assert "Марьяж" in text
    assert re.findall(r"[A-Za-z]{2,}", text.replace("kurnik.pl", "")) == []


def test_the_worked_deal_is_legal_and_scores_as_shown(html, preset):
    hand, talon, gifts = (
        " ".join(cards_in(part(html, "div", f"example-{name}"))) for name in ("hand", "talon", "gifts")
    )
    _opening, *calls = re.findall(
        r"\d+|pass", text_of(part(html, "table", "example-auction").partition("<tbody>")[2])
    )
    auction = [call if call == "pass" else f"bid {call}" for call in calls]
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
            "conventions": preset.convention_values,
            "start": {"hundred": 2},
            "deals": [deal],
        }
    )
    shown = rows_of(part(html, "table", "example-score"))
    assert [cards + marriage for cards, marriage, _ in shown] == list(record.game.sheet[0].points)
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


def test_a_small_contract_is_not_said_to_win_from_an_open_barrel(client):
    assert "a contract of 120 or more on the barrel" in text_for(
        client, open_barrel=True, barrel_contract=120
    )
