"""What holds for every computer player, at every kind of table."""

from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean

import pytest

from games.bots import Level, choose_move, stand_in_move
from games.engine import (
    CONVENTIONS,
    PACK,
    Barrel,
    Cards,
    Conventions,
    Ending,
    Game,
    Phase,
    Standing,
    Verb,
    View,
)

from .matches import EASY, MEDIUM, play_match
from .positions import bidding, declaring, move_of
from .test_declaring import DOUBTFUL, HOPELESS, STRONG

PLAYERS = [partial(choose_move, level=level) for level in Level] + [stand_in_move]


def any_game(players, luck):
    """A game under any conventions, at scores that bring the barrel, bolts and the dump truck into play."""
    values = {key: luck.choice(each.values) for key, each in CONVENTIONS.items()}
    scores = [luck.choice((-900, -150, 0, 0, 435, 760, 875)) for _ in range(players)]
    barrel = Barrel(luck.randrange(players), luck.randrange(3)) if luck.random() < 0.3 else None
    if barrel:
        scores[barrel.seat] = 880
    bolts, concessions = (tuple(luck.choices(range(3), k=players)) for _ in range(2))
    standing = replace(
        Standing.opening(players), scores=tuple(scores), barrel=barrel, bolts=bolts, concessions=concessions
    )
    return Game.resume(standing, Conventions(**values)).shuffle_and_deal(str(luck.random()))


@pytest.fixture(scope="module", params=[2, 3, 4])
def positions(request):
    """Every turn of 60 deals. A third of the moves are random, as a person's may be."""
    luck, found = Random(request.param), []
    for _ in range(60):
        game = any_game(request.param, luck)
        while deal := game.in_play:
            found.append(deal)
            view = game.view(deal.turn)
            game = game.apply(luck.choice(view.legal) if luck.random() < 1 / 3 else choose_move(view, MEDIUM))
    return found


def with_hidden_cards_swapped(deal, luck):
    """Shuffle the cards that the seat on turn has not seen among the other hands and the talons."""
    view = View.of(deal, deal.turn)
    seen = view.hand | view.talon | Cards.collect(gift.card for gift in view.gifts)
    played = Cards.collect(card for trick in (*view.tricks, view.trick) for card in trick.cards)
    hidden = list(PACK - seen - played)
    swap = dict(zip(hidden, luck.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return Cards.collect(swap.get(card, card) for card in cards)

    return replace(
        deal,
        hands=tuple(map(swapped, deal.hands)),
        talon=swapped(deal.talon),
        layout=replace(deal.layout, talons=tuple(map(swapped, deal.layout.talons))),
    )


def test_every_move_is_legal(positions):
    for deal in positions:
        view = View.of(deal, deal.turn)
        for player in PLAYERS:
            assert player(view) in view.legal


def test_swapping_hidden_cards_never_changes_a_move(positions):
    luck, swaps = Random(0), 0
    for deal in positions[::3]:
        swapped = with_hidden_cards_swapped(deal, luck)
        swaps += swapped != deal
        for player in PLAYERS:
            assert player(View.of(swapped, deal.turn)) == player(View.of(deal, deal.turn))
    assert swaps > 200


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


def test_medium_beats_two_easy_players_in_games_of_a_sane_length():
    games, wins = zip(*play_match((MEDIUM, EASY, EASY), 36), strict=True)
    assert mean(wins) > 0.55
    assert {game.ending for game in games} == {Ending.BARREL}
    assert 20 <= mean(len(game.sheet) for game in games) <= 35
