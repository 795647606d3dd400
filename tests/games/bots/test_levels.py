"""What holds for every computer player, at every kind of table."""

from functools import partial
from operator import ne
from random import Random
from statistics import mean

import pytest

from games.bots import Level, choose_move, stand_in_move
from games.bots.arena.matches import Match
from games.bots.arena.players import enter
from games.engine import Ending, Phase, Verb, View
from tests.extent import extent

from .positions import bidding, declaring, move_of
from .test_declaring import DOUBTFUL, HOPELESS, STRONG
from .turns import turns, view_of, with_hidden_cards_swapped

MEDIUM = Level.MEDIUM
# The slow levels are tried in one position of so many.
SLOW = extent(usual={Level.HARD: 47, Level.ADEPT: 11}, full={Level.HARD: 23})
PLAYERS = {level: partial(choose_move, level=level) for level in Level} | {"stand-in": stand_in_move}


@pytest.fixture(params=[2, 3, 4])
def positions(request):
    return turns(request.param)


@pytest.mark.parametrize("name", PLAYERS)
def test_every_move_is_legal(positions, name):
    for view in map(view_of, positions[:: SLOW.get(name, 1)]):
        assert PLAYERS[name](view) in view.legal


@pytest.mark.parametrize("name", PLAYERS)
def test_swapping_hidden_cards_never_changes_a_move(positions, name):
    luck, player = Random(0), PLAYERS[name]
    deals = positions[:: 2 * SLOW.get(name, 1) + 1]
    swaps = [with_hidden_cards_swapped(deal, luck) for deal in deals]
    assert mean(map(ne, deals, swaps)) > 0.5
    for deal, swapped in zip(deals, swaps, strict=True):
        assert player(view_of(swapped)) == player(view_of(deal))


def test_the_stand_in_never_bids_raises_goes_dark_or_gives_up(positions):
    for deal in positions:
        view = View.of(deal, deal.turn)
        move = stand_in_move(view)
        assert move.verb not in (Verb.BID, Verb.DARK, Verb.CONCEDE, Verb.FORFEIT)
        if move.verb is Verb.CONTRACT:
            assert move.number == view.auction.bid
        if view.phase is Phase.PLAY:
            assert move == choose_move(view, MEDIUM)


@pytest.mark.parametrize(
    ("game", "medium", "stand_in"),
    [
        (bidding(STRONG[0]), "bid", "pass"),
        (declaring(*STRONG, give="9C 9D"), "contract 155", "contract 100"),
        (declaring(*HOPELESS, give="9S 9C"), "concede", "contract 100"),
        (declaring(*DOUBTFUL, scores=(880, 0, 0), barrel_forfeit=True), "forfeit", "give"),
    ],
)
def test_the_stand_in_holds_back_where_medium_would_not(game, medium, stand_in):
    assert move_of(game).startswith(medium)
    assert str(stand_in_move(game.view(0))).startswith(stand_in)


def test_a_seat_that_is_not_on_turn_has_no_move():
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose_move(bidding(STRONG[0]).view(1), MEDIUM)


@pytest.mark.long
def test_medium_beats_two_easy_players_in_games_of_a_sane_length():
    match = Match(tuple(enter(name, timeout=1) for name in ("medium", "easy", "easy")))
    games, places, _ = zip(*map(match.play, range(24)), strict=True)
    assert mean(first == 1 for first, *_ in places) > 0.55
    assert {game.ending for game in games} == {Ending.BARREL}
    assert 20 <= mean(len(game.sheet) for game in games) <= 35
