"""Builders of positions, and a few deals whose points are counted here, trick by trick."""

from dataclasses import replace
from typing import NamedTuple

import pytest

from games.engine import Barrel, Conventions, Game, IllegalMove, Layout, Phase, Standing


class Pack(NamedTuple):
    """Cards by role, so that any seat can declare. `gift` goes to the left, then to the right."""

    declarer: str
    left: str
    right: str
    talon: str
    gift: str = ""


# Everyone has a marriage: hearts, clubs and diamonds. The talon holds 14 points.
USUAL = Pack("AS TS AH KH QH 9C 9D", "KS 9S JH AC KC QC TD", "QS JS 9H TC AD KD QD", "TH JC JD", "9C 9D")
# Nobody has a marriage. The declarer keeps the nines and jacks, 8 points, and cannot take a trick.
HOPELESS = Pack("9S 9C 9D 9H JS JC JD", "AS TS KS AH TH KD QH", "AC TC KC AD TD QD KH", "JH QS QC", "QC QS")
FOUR_ACES = Pack("AS AC AD AH KS QS 9C", "TS 9S JH TC KC QD TD", "JS 9H TH KH QC KD 9D", "QH JC JD", "9C JD")

# Ways to play USUAL, a trick between commas. Leading KH after the first trick declares 100.
# The declarer has 84 + 100, the left 13 and the right 23.
MADE = "AS 9S JS, TS KS QS, AH JH 9H, KH 9C QD, QH QC KD, TH KC TC, JC AC 9D, TD AD JD"
# The same 84, 13 and 23, but KH is wasted on the first trick.
FAILED = "KH JH 9H, AS 9S JS, TS KS QS, AH 9C QD, QH QC KD, TH KC TC, JC AC 9D, TD AD JD"
# 80 + 100, 17 and 23.
EXACTLY_180 = "AS 9S JS, TS KS QS, AH JH 9H, KH 9C 9D, QH QC QD, TH KC TC, JC AC KD, TD AD JD"
# 81 + 100, no trick for the left, and 39.
LEFT_SHUT_OUT = "AS 9S JS, TS KS QS, AH JH 9H, KH 9C 9D, QH QC QD, TH AC KD, JC KC TC, AD JD TD"


def game_at(scores=(0, 0, 0), *, barrel_failures=0, **rest):
    """A game between deals. Keywords are fields of the standing, or conventions; 880 is on the barrel."""
    counts = {
        key: tuple(rest.pop(key))
        for key in ("bolts", "falls", "concessions", "conceded")
        if isinstance(rest.get(key), tuple | list)
    }
    position = {key: rest.pop(key) for key in ("deal", "hundred") if key in rest}
    barrel = Barrel(scores.index(880), barrel_failures) if 880 in scores and "lock" not in rest else None
    opening = Standing.opening(len(scores))
    standing = replace(opening, scores=tuple(scores), barrel=barrel, **counts, **position)
    return Game.resume(standing, Conventions(**rest))


def opener(game):
    standing = game.standing
    return standing.hundred if standing.barrel_seat in (None, standing.resting) else standing.barrel_seat


def dealt(game, pack=USUAL, *, declarer=None):
    """Deal the pack for three or four, with the declarer's cards to the opener unless a seat is named."""
    declarer = opener(game) if declarer is None else declarer
    hands = dict(zip((declarer, *game.standing.after(declarer)), pack, strict=False))
    seats = range(game.standing.players)
    return game.deal(Layout.parse([hands.get(seat, "") for seat in seats], pack.talon))


def after(game, *moves):
    for move in moves:
        game = game.apply(move)
    return game


def after_cards(game, cards):
    return after(game, *(f"play {card}" for card in cards.replace(",", " ").split()))


def at_give(game, pack=USUAL, *, declarer=None):
    """The declarer has won the auction as cheaply as possible, and holds the talon."""
    declarer = opener(game) if declarer is None else declarer
    game = dealt(game, pack, declarer=declarer)
    while (deal := game.in_play).phase is Phase.AUCTION:
        game = game.apply(f"bid {deal.rules.next_bid(deal.auction.bid)}" if deal.turn == declarer else "pass")
    return game


def at_contract(game, pack=USUAL, *, declarer=None):
    return at_give(game, pack, declarer=declarer).apply(f"give {pack.gift}")


def at_lead(game, pack=USUAL, *, declarer=None, contract=None):
    game = at_contract(game, pack, declarer=declarer)
    return game.apply(f"contract {contract or game.in_play.auction.bid}")


def play_out(game, cards=MADE, *, declarer=None, contract=None):
    """A whole deal of USUAL."""
    return after_cards(at_lead(game, declarer=declarer, contract=contract), cards)


def finish(game, cards=MADE):
    """The rest of a deal of USUAL, from the give on, keeping the bid."""
    return after_cards(after(game, f"give {USUAL.gift}", f"contract {game.in_play.auction.bid}"), cards)


def concede(game, *, declarer=None):
    return at_give(game, declarer=declarer).apply("concede")


def play_anyhow(game):
    """Make the first legal move until the deal ends."""
    while game.in_play:
        game = game.apply(game.legal_moves[0])
    return game


def legal(game):
    return [str(move) for move in game.legal_moves]


def refusal_of(game, move):
    with pytest.raises(IllegalMove) as caught:
        game.apply(move)
    return str(caught.value)


def reasons(game, seat):
    """A seat's lines in the last scored deal."""
    return [(str(line.reason), line.change) for line in game.sheet[-1].lines_of(seat)]
