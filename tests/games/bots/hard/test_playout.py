"""The fast rules of play, held to the engine."""

from dataclasses import replace

import numpy as np
import pytest

from games.bots.hard.evidence import Evidence
from games.bots.hard.guessing import guess_play
from games.bots.hard.habits import fitted_habits
from games.bots.hard.masks import CARD, cards_of, ceiling, dealers_points, mask_of, may_redeal
from games.bots.hard.playout import ASIDE
from games.bots.hard.sight import sight_of
from games.engine import CONVENTIONS, Cards, Move, Phase, Verb
from tests.games.bots.turns import turns, values_of, view_of

pytestmark = pytest.mark.parametrize("players", [2, 3, 4])


def guesses_at(deal, count):
    evidence = Evidence(view_of(deal))
    return evidence.seats, guess_play(evidence, count, np.random.default_rng(0))


def with_hands(deal, seats, hands):
    held = dict(zip(seats, map(cards_of, hands.tolist()), strict=False))
    deal = replace(deal, hands=tuple(held.get(seat, Cards()) for seat in range(deal.standing.players)))
    if not deal.lays_aside:
        return deal
    first, second, *other_talon = cards_of(hands[ASIDE].item())
    layout = replace(deal.layout, talons=(deal.talon, Cards.collect(other_talon)))
    return replace(deal, aside=Cards.collect((first, second)), layout=layout)


def test_play_outs_go_and_end_as_the_engine_does(players):
    in_play = [deal for deal in turns(players) if deal.phase is Phase.PLAY]
    assert len(in_play) > 500
    luck = np.random.default_rng(0)
    for start in in_play[::13]:
        seats, guesses = guesses_at(start, 3)
        assert set(guesses.stands_still(guesses.contract)) == {start.stands_still}
        deals = [with_hands(start, seats, hands) for hands in guesses.hands.T]
        while not guesses.is_over:
            assert [seats[role] for role in guesses.role] == [deal.turn for deal in deals]
            assert guesses.legal().tolist() == [
                mask_of(deal.rules.playable(deal.hand, deal.trick)) for deal in deals
            ]
            places = fitted_habits(start.conventions).pick(guesses)
            is_quiet = (guesses.declared_by(places) != 0) & (
                luck.random(3) < start.conventions.quiet_lead / 2
            )
            moves = [
                (Move.quiet if quietly else Move.play)(CARD[place])
                for place, quietly in zip(places, is_quiet, strict=True)
            ]
            assert all(move in view_of(deal).legal for deal, move in zip(deals, moves, strict=True))
            guesses.move(places, is_quiet=is_quiet)
            deals = [deal.after(move) for deal, move in zip(deals, moves, strict=True)]

        for role, seat in enumerate(seats):
            assert guesses.points[role].tolist() == [deal.result.points[seat] for deal in deals]
            assert guesses.tricks[role].tolist() == [
                sum(trick.winner == seat for trick in deal.tricks) for deal in deals
            ]
        assert {deal.phase for deal in deals} == {Phase.OVER}


def test_in_a_play_out_nobody_sees_the_others_cards(players):
    for deal in turns(players)[::11]:
        if deal.phase in (Phase.GIVE, Phase.PLAY):
            _, guesses = guesses_at(deal, 8)
            guesses.style[:] = 0
            suits, whole = sight_of(guesses)
            assert (suits == suits[:, :1]).all()
            assert (whole == whole[:, :1]).all()


def test_a_hand_has_the_engines_ceiling_and_right_to_a_redeal_and_a_talon_its_worth(players):
    for deal in turns(players):
        hand = np.array([mask_of(deal.hand)], np.int32)
        assert ceiling(hand, deal.conventions) == deal.rules.ceiling(deal.hand)
        talon = np.array([mask_of(deal.talon)], np.int32)
        assert dealers_points(talon, deal.conventions) == deal.rules.dealers_points(deal.talon)
        if deal.phase is Phase.CONTRACT:
            assert may_redeal(hand, deal.conventions) == (Move(Verb.REDEAL) in view_of(deal).legal)


def test_these_deals_have_every_value_of_every_convention(players):
    met = {pair for deal in turns(players) for pair in deal.conventions.as_dict().items()}
    assert met == {(key, value) for key in CONVENTIONS for value in values_of(key)}
