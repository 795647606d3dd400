from statistics import mean

import pytest
from numpy.random import default_rng

from games.bots import Level, choose_move
from games.bots.hard.evidence import Evidence
from games.bots.hard.guessing import guess_deals, guess_play
from games.bots.hard.habits import Style
from games.bots.hard.masks import cards_of, mask_of
from games.engine import Cards, Game, Phase, marriages_in
from tests.games.bots.positions import dealt, playing
from tests.games.bots.turns import turns, view_of

HANDS = ("9S AS TS AH KH QH 9C 9D", "JS KS 9H JH AC KC QC TD", "QS TH JC TC AD KD QD JD")


def guessed(game, seat):
    """Guesses at a seat's hand by the seat on turn. Seat 0 declares, so seats are roles."""
    return list(
        map(cards_of, guess_play(Evidence(game.view(game.turn)), 200, default_rng(0)).hands[seat].tolist())
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_true_hands_are_never_ruled_out(players):
    for deal in turns(players)[::3]:
        if deal.phase in (Phase.GIVE, Phase.CONTRACT, Phase.PLAY):
            evidence = Evidence(view_of(deal))
            played = [play for trick in (*deal.tricks, deal.trick) for play in trick.plays]
            truth = [
                mask_of(deal.hands[seat] | Cards.collect(card for who, card in played if who == seat))
                for seat in evidence.seats
            ]
            assert truth in evidence.possible_hands()[: len(truth)].T.tolist()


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


def test_a_bid_suggests_a_marriage():
    def married(call):
        view = dealt("9S JS 9C JC 9D JD 9H", hundred=1, moves=call).view(0)
        hands = guess_deals(view, 200, default_rng(0)).hands[2].tolist()
        return mean(bool(marriages_in(cards_of(hand), view.conventions)) for hand in hands)

    assert married("pass") < 0.5 < 0.75 < married("bid 105")


@pytest.mark.parametrize(("level", "least", "most"), [(Level.MEDIUM, 0, 0.15), (Level.ADEPT, 0.5, 1)])
def test_the_others_cards_tell_whether_they_are_experts(level, least, most):
    def taken_for_experts(seed):
        game = Game.new().shuffle_and_deal(str(seed))
        while game.in_play and len(game.in_play.tricks) < 5:
            game = game.apply(choose_move(game.view(game.turn), level))
        return game.in_play and guess_play(Evidence(game.view(0)), 100, default_rng(0)).style == Style.EXPERT

    shares = [each.mean() for each in map(taken_for_experts, range(12)) if each is not None]
    assert least <= mean(shares) <= most
