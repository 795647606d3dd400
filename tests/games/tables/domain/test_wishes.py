"""The moves that the server makes for a person: forced cards, premoves and the rest of the tricks."""

import pytest

from games.engine import premoves
from games.tables.domain import timing
from games.tables.domain.commands import CallOff, Finish, MakeMove, Premove
from games.tables.domain.decisions import decide
from games.tables.domain.errors import BadMove, NotSeated, Stale
from tests.games.bots.positions import playing
from tests.games.engine.positions import MADE, after_cards, at_lead, dealt, game_at
from tests.games.tables.domain.states import after, at, logged, move, table_with, wait_of, when_due


def after_lead(cards):
    return after_cards(at_lead(game_at()), cards)


# Seat 1 has one spade left.
FORCED = after_lead("AS 9S JS, TS")
LAST_TRICK = after_lead(MADE.removesuffix("AD JD"))
# Seat 0 holds both red marriages, and nobody else has a heart or a diamond that matters.
SURE = playing(
    "AH TH KH QH AD TD KD QD", "9S JS 9H JH 9C JC 9D JD", "QS KS TS QC KC AS TC AC", cards="AH 9H QS"
)


def pick(table, user_id, text):
    return after(table, Premove(user_id, premoves.meaning(table.view_for(user_id)), text))


def test_the_last_trick_plays_itself_at_once_as_the_persons_own_move():
    table = table_with(LAST_TRICK, seat={"plays_forced_cards": False})

    [entry] = when_due(table).entries

    assert (wait_of(table), entry.text, entry.is_stand_in) == (0.3, "play AD", False)


@pytest.mark.parametrize(
    ("players", "switch", "plays"),
    [
        ("medium browser medium", None, True),
        ("medium browser medium", False, False),
        ("browser browser medium", None, False),
        ("browser browser medium", True, True),
    ],
)
def test_a_forced_card_plays_itself_by_default_only_against_computers(players, switch, plays):
    assert timing.is_pausing(table_with(FORCED, players, {"plays_forced_cards": switch})) is plays


def test_among_people_a_forced_card_waits_as_long_as_a_chosen_one_might():
    waits = {wait_of(table_with(FORCED, seat={"plays_forced_cards": True}, seq=seq)) for seq in range(20)}

    assert len(waits) > 15
    assert 0.8 <= min(waits) < 1.5 < 2.5 < max(waits) <= 3.3


def test_a_card_is_not_forced_while_its_holder_may_ask_for_a_redeal():
    game = playing("AH TH KH QH AD TD KD QD", "9S JS 9H QC 9C JC 9D JD", "QS KS TS JH KC AS TC AC")
    table = table_with(game, seat={"plays_forced_cards": True})

    table = move(pick(table, 2, "play 9H"), "play AH")

    assert list(map(str, table.game.legal_moves)) == ["play 9H", "redeal"]
    assert not timing.is_pausing(table)


@pytest.mark.parametrize("game", [FORCED, LAST_TRICK])
def test_the_server_never_moves_for_a_program(game):
    assert wait_of(table_with(game, "program program program", {"plays_forced_cards": True})) == 150


def test_a_seat_is_a_programs_from_its_first_move_through_the_api():
    table = table_with(after_lead("AS"), seat={"plays_forced_cards": True})

    table = after(table, MakeMove(2, table.seq, "play 9S", in_browser=False))

    assert wait_of(move(move(table, "play JS"), "play TS")) == 150


def test_a_premove_is_played_in_its_turn_as_the_persons_own_move():
    table = pick(table_with(after_lead("AS")), 3, "play QS")

    played = when_due(move(table, "play 9S"))

    assert [(entry.text, entry.is_stand_in) for entry in played.entries] == [("play QS", False)]
    assert played.table.seats[2].premove == ""


def test_a_pass_waits_through_other_bids_and_ends_with_the_auction():
    table = pick(pick(table_with(dealt(game_at())), 3, "pass"), 1, "pass")

    assert logged(when_due(move(table, "bid 105"))) == ["pass"]
    assert when_due(move(table, "pass")).table.seats[0].premove == ""


def test_a_premove_can_be_taken_back():
    table = table_with(after_lead("AS"))

    assert pick(pick(table, 3, "play QS"), 3, "") == table


@pytest.mark.parametrize(
    ("cards", "user_id", "premove", "then", "stands"),
    [
        ("AS 9S JS", 3, "play QS", "play TS", True),
        ("AS 9S JS", 3, "play QS", "play AH", False),  # It must follow hearts.
        ("AS 9S JS", 3, "play 9H", "play AH", True),
        ("AS 9S JS", 3, "play 9H", "play KH", False),  # Hearts have become trumps.
        ("AS", 1, "play TS", "play 9S", True),  # A lead, for the next trick.
        ("JC", 1, "play TS", "play AC", False),  # The lead has been lost.
    ],
)
def test_a_premove_is_dropped_when_its_meaning_changes(cards, user_id, premove, then, stands):
    table = move(pick(table_with(after_lead(cards)), user_id, premove), then)

    assert bool(table.seats[user_id - 1].premove) is stands


def test_a_premove_from_an_earlier_trick_or_after_the_game_is_refused():
    table = table_with(after_lead("AS"))
    late = Premove(3, premoves.meaning(table.view_for(3)), "play QS")

    with pytest.raises(Stale):
        after(table_with(after_lead("AS 9S JS")), late)
    with pytest.raises(BadMove):
        after(table, CallOff(), late)
    with pytest.raises(NotSeated):
        after(table, Premove(9, late.meaning, late.move))


@pytest.mark.parametrize("text", ["play AS", "play AD", "pass", "concede", "dance"])
def test_a_premove_that_cannot_be_legal_is_refused(text):
    with pytest.raises(BadMove):
        pick(table_with(after_lead("AS")), 3, text)


def test_a_premove_that_arrives_in_its_turn_is_a_move_and_draws_on_the_bank():
    table = table_with(after_lead("AS"))

    made = decide(table, Premove(2, premoves.meaning(table.view_for(2)), "play 9S"), at(50))

    assert (logged(made), made.table.seats[1].bank.total_seconds()) == (["play 9S"], 100)


def test_the_rest_is_played_as_ordinary_moves_with_its_marriages():
    table = table_with(SURE, "browser browser medium")

    finished = decide(table, Finish(1, table.seq, in_browser=True), at(0))

    assert [entry.is_stand_in for entry in finished.entries] == [False] * 21
    assert finished.table.game.deals[-1].result.points == (300, 0, 0)
    assert when_due(finished.table).table.seats[0].claim == ""


def test_a_program_plays_its_own_cards_to_somebody_elses_claim():
    table = table_with(SURE, "program program browser")
    table, sent = after(table, Finish(1, table.seq)), 0

    while table.on_turn:
        assert (table.on_turn.number, wait_of(table)) == (1, 150)
        table, sent = move(table), sent + 1

    assert (sent, table.game.deals[-1].result.points) == (7, (300, 0, 0))


@pytest.mark.parametrize(("players", "moves"), [("hard browser easy", 21), ("easy browser program", 1)])
def test_a_computer_takes_the_rest_unless_a_program_is_seated(players, moves):
    assert len(when_due(table_with(SURE, players)).entries) == moves


@pytest.mark.parametrize(
    ("game", "command", "refusal"),
    [
        (after_lead("AS 9S JS"), Finish(1, 0), BadMove),
        (SURE, Finish(2, 0), BadMove),
        (SURE, Finish(1, 7), Stale),
    ],
)
def test_a_claim_needs_a_proof_the_turn_and_the_present_position(game, command, refusal):
    with pytest.raises(refusal):
        after(table_with(game), command)
