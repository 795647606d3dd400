"""The fast rules of play, held to the engine."""

import pytest

from games.bots.hard.counting import ceiling, is_poor
from games.bots.hard.evidence import Evidence
from games.bots.hard.habits import own_habits, usual_habits
from games.bots.hard.masks import CARD, bit
from games.bots.hard.playout import TRICK, play_out
from games.engine import Move, Phase, Verb, auction, points_of
from tests.bots.turns import turns, view_of

pytestmark = pytest.mark.parametrize("players", [2, 3, 4])


def test_a_play_out_ends_as_the_engine_does(players):
    in_play = [deal for deal in turns(players) if deal.phase is Phase.PLAY]
    assert len(in_play) > 500
    for deal in in_play[::5]:
        evidence = Evidence(view_of(deal))
        seats, position = evidence.seats, evidence.position
        habits = [own_habits(len(seats)), *[usual_habits(len(seats))] * 2]
        card = bit([move for move in evidence.view.legal if move.cards][-1].card)
        tallies = play_out(position, [deal.hands[seat].mask for seat in seats], habits, card)

        while deal.phase is Phase.PLAY:
            situation, cards, out = position.choice(deal.hand.mask)
            assert seats[position.role] == deal.turn
            assert cards == sum(bit(move.card) for move in view_of(deal).legal if move.cards)
            card = card or habits[position.role].pick(situation, cards, out)
            position, deal, card = position.after(card, deal.hand.mask), deal.after(Move.play(CARD[card])), 0

        winners = [trick.winner for trick in deal.tricks]
        expected = [points_of(seat, deal.tricks) + TRICK * winners.count(seat) for seat in seats]
        assert list(tallies) == list(position.tallies) == expected


def test_a_hand_has_the_engines_ceiling_and_right_to_a_redeal(players):
    for deal in turns(players):
        assert ceiling(deal.hand.mask, deal.conventions) == auction.ceiling(deal.hand, deal.conventions)
        if deal.phase is Phase.CONTRACT and deal.conventions.redeal:
            assert is_poor(deal.hand.mask) == (Move(Verb.REDEAL) in view_of(deal).legal)
