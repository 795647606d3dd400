from functools import partial

import numpy as np
import pytest

from games.bots import Level, choose_move
from games.engine import Game
from tools.training.pairing import gain_in, played_out

EASY, MEDIUM = (partial(choose_move, level=level) for level in (Level.EASY, Level.MEDIUM))


def gains(player, baseline, opponent, count):
    deals = [Game.new().shuffle_and_deal(str(seed)) for seed in range(count)]
    return [
        gain_in(deal, played_out(deal, 0, player, opponent), 0, player, baseline, opponent) for deal in deals
    ]


@pytest.mark.parametrize("opponent", [EASY, MEDIUM])
def test_a_player_gains_nothing_over_itself_whatever_the_cards(opponent):
    assert np.allclose(gains(MEDIUM, MEDIUM, opponent, 4), 0)


def test_a_better_player_gains_points_and_chances():
    assert (np.mean(gains(MEDIUM, EASY, EASY, 20), axis=0) > 0).all()
