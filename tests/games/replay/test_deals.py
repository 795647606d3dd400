import html
import re
from concurrent.futures import Future

import pytest

from games.engine import PACK, Conventions, Game
from games.replay import reviewer
from games.tables.models import LogEntry, ScoredDeal, Table
from tests.games.replay.games import BLUNDER, cards_on
from tests.games.tables.tables import (
    after_one_deal,
    client_of,
    dealt_for,
    fresh,
    leave,
    open_table,
    set_game,
    slam,
)
from tests.sockets import text_of

ALONE = ["me", "medium", "medium"]
PAGES = ["deals/1/", "deals/1/review/", "deals/1/again/", "replay/"]


@pytest.fixture(autouse=True)
def reviews_done(monkeypatch):
    """Reviews are made in this process. The browser tests use the real pool."""
    done = []

    def submit(work, *arguments):
        done.append(future := Future())
        future.set_result(work(*arguments))
        return future

    monkeypatch.setattr(reviewer.deal_pool, "submit", submit)
    return done


@pytest.fixture
def alone(anna):
    """Anna has conceded a hand that takes every trick, and the second deal is in play."""
    return set_game(open_table(anna, ALONE), BLUNDER.shuffle_and_deal("the second"))


@pytest.fixture
def get(anna, alone):
    return lambda page, **query: client_of(anna).get(alone.get_absolute_url() + page, query)


def test_all_hands_are_shown_as_they_were_dealt(get):
    deal = get("deals/1/").context["deal"]

    assert " ".join(map(str, deal.hands[0].cards)) == "KD TD AD QH KH TH AH"
    assert cards_on(get("deals/1/")) == set(map(str, PACK))


@pytest.mark.parametrize("page", ["deals/2/", "deals/2/review/", "deals/2/again/", "deals/3/", "deals/0/"])
def test_the_deal_in_play_and_those_to_come_are_not_there(get, page):
    assert get(page).status_code == 404


def test_the_replay_of_a_game_in_play_ends_with_its_last_finished_deal(get):
    assert get("replay/", deal=2, move=99).context["board"].at.deal == 1


@pytest.mark.parametrize("page", [*PAGES, "shuffles/", "review/", "record.json"])
def test_no_page_gives_the_secret_before_the_end(get, alone, page):
    assert alone.secret not in get(page).text


def test_the_secret_is_shown_once_a_game_that_was_looked_into_is_over(get, alone, anna):
    get("replay/")
    leave(alone, anna)

    assert alone.secret in get("shuffles/").text


@pytest.mark.parametrize(
    "terms",
    [{"is_rated": True}, {"purpose": "tournament"}, {"is_sealed": True}],
    ids=lambda terms: next(iter(terms)),
)
def test_only_a_casual_ordinary_game_may_be_looked_into(get, alone, terms):
    Table.objects.filter(pk=alone.pk).update(**terms)

    assert {get(page).status_code for page in PAGES} == {403}
    assert "See all hands" not in get("score/").text


def test_a_game_among_people_may_not_be_looked_into(table, anna):
    link = after_one_deal(table).get_absolute_url()

    assert {client_of(anna).get(link + page).status_code for page in PAGES} == {403}


def test_the_summary_and_the_scoresheet_lead_its_player_to_the_deal(get, alone, boris):
    set_game(alone, BLUNDER)
    link = f'href="{alone.get_absolute_url()}deals/1/"'

    assert link in get("").text
    assert link in get("score/").text
    assert link not in client_of(boris).get(alone.get_absolute_url()).text


def test_a_deals_review_is_made_once_and_marks_its_place_in_the_replay(get, alone, reviews_done):
    second = dealt_for(slam(Game.new(), 1, 300), 0)
    for move in ["pass", "bid 105", "pass", "give AS TS", "concede"]:
        second = second.apply(move)
    set_game(alone, second)

    page = get("deals/2/review/").text
    link = html.unescape(re.search(r'href="/tables/\w+/(replay/[^"]+)"', page)[1])

    assert "Deal 2, after the talon" in page
    assert "Played: concede" in text_of(get(link))
    assert get("deals/2/review/").status_code == 200
    assert len(reviews_done) == 1


def test_a_coach_who_fails_may_be_asked_again(get, monkeypatch):
    (killed := Future()).set_exception(OSError())
    monkeypatch.setattr(reviewer.deal_pool, "submit", lambda *work: killed)

    assert "The coach is busy" in get("deals/1/review/").text


def test_another_try_is_played_to_its_end_and_leaves_no_trace(get, alone):
    # Otherwise the hand with four nines would ask for a redeal.
    conventions = Conventions(redeal=False)
    Table.objects.update(convention_values=conventions.as_dict())
    alone = set_game(alone, slam(Game.new(3, conventions), 0, 300, moves_short=25).apply("concede"))
    before = (alone.revision, LogEntry.objects.count(), ScoredDeal.objects.count())

    retry = get("deals/1/again/").context["practice"]
    while retry.game.in_play:
        strongest = next(reversed([move for move in retry.game.legal_moves if move.cards]), None)
        move = (strongest or retry.game.legal_moves[0]) if retry.is_own_turn else "next"
        retry = get("deals/1/again/", trail=retry.trail, move=str(move)).context["practice"]

    assert retry.game.deals[0].layout == BLUNDER.deals[0].layout
    assert retry.change > BLUNDER.scores[0]
    assert get("deals/1/again/", trail=retry.trail).context["change_then"] == BLUNDER.scores[0]
    assert (fresh(alone).revision, LogEntry.objects.count(), ScoredDeal.objects.count()) == before


@pytest.mark.parametrize(
    ("trail", "move", "reason"),
    [
        ("", "pass", "not your turn"),
        ("pass,pass", "next", "not a move"),
        ("pass,pass,\0", "give 9H JH", "not in your hand"),
    ],
)
def test_a_wrong_move_in_another_try_is_explained(get, trail, move, reason):
    assert reason in get("deals/1/again/", trail=trail, move=move).context["refusal"]
