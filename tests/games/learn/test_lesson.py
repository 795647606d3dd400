import re
from random import Random

import pytest

from core.errors import Refused
from games.engine import Conventions, Move
from games.learn.lesson import Lesson
from games.learn.script import HIGHEST_OFFER
from games.learn.steps import NEXT
from games.tables.defaults import POLISH, TO_1000
from games.tables.models import Preset
from tests.extent import extent
from tests.games.bots.turns import any_conventions
from tests.games.replay.games import cards_on

pytestmark = pytest.mark.django_db

BIDDING = "next,bid 105,next,next,bid 115,next,next"
TO_LEAD = f"{BIDDING},give 9D JD,contract 150"
TO_FOLLOW = f"{TO_LEAD},play AS,next,next,play QH,next,next,next,next,next"
TO_TRUMP = f"{TO_FOLLOW},play JC,next,next"


def endings(lesson):
    """Tries every answer at every step. Each is taken, or else explained."""
    if lesson.step is None:
        yield lesson
        return
    plays = [Move.play(card) for card in lesson.game.deals[0].hands[0]]
    taken = []
    for answer in {NEXT, "nonsense", *map(str, (*plays, *lesson.game.legal_moves))}:
        try:
            taken.append(lesson.answer(answer))
        except Refused as objection:
            if not str(objection):
                pytest.fail(f"{answer} after {lesson.trail} has no explanation")
    assert taken, f"a dead end after {lesson.trail}"
    for each in taken:
        yield from endings(each)


def test_every_way_through_makes_the_contract_as_the_guide_says():
    outcomes = [lesson.game.sheet[0] for lesson in endings(Lesson.under(Conventions()))]
    assert {outcome.contract for outcome in outcomes} == set(range(140, HIGHEST_OFFER + 1, 5))
    for outcome in outcomes:
        assert outcome.points == (193, 27, 0)
        assert outcome.standing.scores == (outcome.contract, 25, 0)
        assert outcome.standing.bolts == (0, 0, 1)


@pytest.mark.parametrize(
    "conventions",
    [POLISH, TO_1000, *(any_conventions(Random(seed)) for seed in range(extent(usual=2, full=40)))],
)
def test_it_comes_out_the_same_under_other_conventions(conventions):
    assert {
        (each.game.sheet[0].made, each.game.sheet[0].points) for each in endings(Lesson.under(conventions))
    } == {(True, (193, 27, 0))}


def test_the_polish_lesson_bids_by_tens_and_ends_at_the_lock(client):
    preset = Preset.objects.get(name="Polish").pk
    ending = next(endings(Lesson.under(POLISH)))

    assert "Bid 110." in client.get("/learn/", {"preset": preset, "trail": "next"}).text
    assert "From 800 on" in client.get("/learn/", {"preset": preset, "trail": ending.trail}).text
    assert not re.search("bolt|barrel", " ".join(str(getattr(step, "text", "")) for step in ending.steps))


@pytest.mark.parametrize(
    ("trail", "move", "words"),
    [
        ("next", "pass", "out of the auction"),
        (BIDDING, "give AS TS", "the two diamonds are better"),
        (TO_LEAD, "play QH", "does not count on the first trick"),
        (TO_FOLLOW, "play KH", "You must follow suit: clubs. While you hold"),
        (TO_FOLLOW, "play TC", "hand Fox 10 points"),
        (TO_TRUMP, "play KS", "You must play a trump."),
    ],
)
def test_a_wrong_tap_is_explained_and_changes_nothing(client, trail, move, words):
    response = client.get("/learn/", {"trail": trail, "move": move})
    assert words in response.context["objection"]
    assert response.context["lesson"].trail == trail


def test_a_garbled_address_goes_as_far_as_it_is_right(client):
    assert (
        client.get("/learn/", {"trail": "next,bid 105,\x00,next"}).context["lesson"].trail == "next,bid 105"
    )


def test_the_lesson_shows_only_the_learners_cards(client):
    assert cards_on(client.get("/learn/")) == {"AS", "KS", "TH", "KH", "QH", "JC", "9D"}


@pytest.mark.parametrize("path", ["/", "/rules/"])
def test_newcomers_are_led_to_it(client, db, path):
    assert 'href="/learn/' in client.get(path).text
