from random import Random
from statistics import mean

import pytest

from games.bots.hard.evidence import Evidence
from games.bots.hard.guessing import guess_deals, guess_hands
from games.engine import Cards, Phase
from tests.bots.positions import dealt, playing
from tests.bots.turns import turns, view_of

HANDS = ("9S AS TS AH KH QH 9C 9D", "JS KS 9H JH AC KC QC TD", "QS TH JC TC AD KD QD JD")


def guessed(game, seat):
    """Guesses at a seat's hand by the seat on turn. Seat 0 declares, so seats are roles."""
    return [Cards(hands[seat]) for hands in guess_hands(Evidence(game.view(game.turn)), Random(0)).first(200)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_true_hands_are_never_ruled_out(players):
    for deal in turns(players)[::3]:
        if deal.phase in (Phase.GIVE, Phase.CONTRACT, Phase.PLAY):
            evidence = Evidence(view_of(deal))
            truth = tuple(deal.hands[seat].mask for seat in evidence.seats)
            assert truth[evidence.others[0]] in evidence.possible_hands()
            assert evidence.hands(truth[evidence.others[0]]) == truth


def test_a_gift_stays_with_its_receiver():
    assert all(Cards.parse("QS") in hand for hand in guessed(playing(*HANDS), 2))


def test_a_player_who_did_not_follow_has_none_of_the_suit():
    assert not any(hand & Cards.parse("9S") for hand in guessed(playing(*HANDS, cards="AS JS QS"), 1))
    game = playing(*HANDS, cards="AH 9H TH KH JH JC 9C")
    assert not any(hand & Cards.parse("QH") for hand in guessed(game, 2))


def test_a_declared_marriage_shows_its_other_half():
    assert all(Cards.parse("KH") in hand for hand in guessed(playing(*HANDS, cards="AS JS QS QH"), 0))


def test_a_high_contract_suggests_a_dear_marriage():
    def has_hearts(contract):
        hands = guessed(playing(*HANDS, contract=contract, cards="AS"), 0)
        return mean(Cards.parse("KH QH") in hand for hand in hands)

    assert has_hearts(100) < 0.25 < 0.4 < has_hearts(160)


def test_a_bid_suggests_aces():
    def aces(call):
        view = dealt("9S JS 9C JC 9D JD 9H", hundred=1, moves=call).view(0)
        guesses = guess_deals(view, Random(0)).first(200)
        return mean(len(Cards(guess.hands[2]) & Cards.parse("AS AC AD AH")) for guess in guesses)

    assert aces("bid 105") > aces("pass") + 0.3
