import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.bots import Level, choose_move
from games.bots.puzzles import Fact, Kind, Puzzle, Theme, find_puzzles, judge
from games.engine import Cards, Game, Move, Record
from tests.extent import extent
from tests.games.bots.positions import after, bidding, declaring, playing
from tests.games.bots.turns import any_game, with_hidden_cards_swapped

# After the ace of spades, the other two black aces are all that can be taken before hearts are declared.
MARRIED = ("AS KH QH 9S 9C JC 9D JD", "TS KS AC TC QD AH 9H TD", "JS QS KC QC KD AD TH JH")


def now(game, seed=0):
    return judge(game, 0, len(game.deals[0].history), seed=seed)


def played_out(game):
    while game.in_play:
        game = game.apply(choose_move(game.view(game.turn), Level.MEDIUM))
    return game


def test_a_marriage_with_aces_is_bid_and_rubbish_is_passed():
    strong, weak = now(bidding("AH TH KH QH AS TS 9C")), now(bidding("9S JS 9C JC 9D JD TH"))
    assert (strong.kind, strong.seat, strong.answers) == (Kind.BID, 0, (Move.parse("bid 105"),))
    assert strong.facts == (Fact(Theme.MARRIAGE_AND_ACE, Cards.parse("KH QH"), 100),)
    assert strong.best.made == 100
    assert (weak.answers, weak.themes) == ((Move.parse("pass"),), (Theme.NO_MARRIAGE,))
    assert weak.loss(weak.temptation) >= 8


def test_the_king_and_the_queen_of_a_marriage_are_equally_right():
    puzzle = now(playing(*MARRIED, cards="AS KS JS"))
    assert set(map(str, puzzle.answers)) == {"play KH", "play QH"}
    assert puzzle.themes == (Theme.DECLARE,)
    assert {option.move for option in puzzle.options} == set(puzzle.view.legal)


def test_two_cards_are_given_in_either_order():
    puzzle = now(declaring("AH TH KH QH AS TS 9C", "JH AC 9D"))
    assert {"give 9C 9D", "give 9D 9C"} <= set(map(str, puzzle.answers))
    assert not puzzle.accepts(Move.parse("give 9C QH"))
    assert puzzle.best.contract >= 200


def test_there_is_no_puzzle_where_every_lead_is_as_good():
    hands = ("AS TS AC TC AD TD AH TH", "KS QS 9C JC KD QD 9H JH", "9S JS KC QC 9D JD KH QH")
    assert now(playing(*hands)) is None


def test_following_suit_and_naming_a_contract_are_no_puzzles():
    assert now(playing(*MARRIED, cards="AS")) is None
    assert now(declaring("AH TH KH QH AS TS 9C", "JH AC 9D", give="9C 9D")) is None


def test_a_move_that_was_never_reached_is_refused():
    with pytest.raises(IndexError, match="no move 5"):
        judge(bidding("AH TH KH QH AS TS 9C"), 0, 5)


def test_the_hidden_cards_change_neither_the_values_nor_the_explanation():
    game = bidding("AH TH KH QH AS TS 9C")
    swapped = with_hidden_cards_swapped(game.in_play, Random(0))
    other = Game.resume(game.start).deal(replace(swapped.layout, hands=swapped.hands))
    assert now(other).key != now(game).key
    assert replace(now(other), game=game) == now(game)


def test_the_mistake_that_was_made_is_the_temptation_and_the_deal_can_be_played_on():
    before = playing(*MARRIED, cards="AS KS JS")
    puzzle = judge(played_out(after(before, "play JD")), 0, len(before.in_play.history))
    assert (puzzle.game, str(puzzle.temptation)) == (before, "play JD")
    assert played_out(puzzle.game.apply(puzzle.answers[0])).sheet
    assert Record.loads(puzzle.record.dumps()).players == ("Seat 1", "Seat 2", "Seat 3")
    assert Puzzle.from_dict(json.loads(json.dumps(puzzle.as_dict()))) == puzzle


def test_a_finished_game_gives_puzzles_that_mislead_a_weaker_player():
    game = Game.new()
    for number in range(12):
        game = played_out(game.shuffle_and_deal(f"puzzles {number}"))
    first, second = islice(find_puzzles(game, kinds=[Kind.LEAD], misleading=[Level.EASY]), 2)
    assert first.game.start != second.game.start
    for puzzle in (first, second):
        assert puzzle.kind is Kind.LEAD
        assert not puzzle.accepts(choose_move(puzzle.view, Level.EASY))


def test_a_deal_in_play_gives_none():
    assert not list(find_puzzles(after(bidding("AH TH KH QH AS TS 9C"), "pass")))


@pytest.mark.long
@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_table_can_be_judged(players):
    luck, wanted = Random(players), extent(usual=1, full=30)
    games = (played_out(any_game(players, luck)) for _ in range(20 * wanted))
    judged = (judge(game, 0, move) for game in games for move in range(len(game.deals[0].history)))
    puzzles = list(islice(filter(None, judged), wanted))
    assert len(puzzles) == wanted
    for puzzle in puzzles:
        assert puzzle.facts
        assert {*puzzle.answers, puzzle.temptation} <= set(puzzle.view.legal)
