import pytest

from games.engine import Debt, PayoutMethod, final_places, payments

LOST, BUST, LEFT = Debt.LOST, Debt.BUST, Debt.LEFT


@pytest.mark.parametrize(
    ("method", "score", "owed"),
    [
        (PayoutMethod.SHORTFALL, 880, 12),  # 100 * 121 / 1001 = 12.09
        (PayoutMethod.SHORTFALL, 5, 99),  # 99.5, rounded down
        (PayoutMethod.SHORTFALL, -300, 100),
        (PayoutMethod.SCORED, 880, 87),  # 87.9, rounded down
        (PayoutMethod.SCORED, -300, 0),
    ],
)
def test_what_a_loser_owes_of_a_stake_of_100(method, score, owed):
    assert method.owed(100, score) == owed


def test_a_barrel_winner_collects_from_each_loser():
    assert payments([500, 1001, -20], stake=100) == ((0, 1, 50, LOST), (2, 1, 100, LOST))


def test_a_payment_of_nothing_is_left_out():
    assert payments([500, 1001, -20], stake=100, method=PayoutMethod.SCORED) == ((0, 1, 49, LOST),)
    assert payments([500, 1001, -20], stake=0) == ()


def test_after_any_other_ending_only_a_player_at_minus_1000_pays():
    assert payments([880, 300, -995], stake=100) == ()
    assert payments([880, 300, -1000], stake=100) == ((2, 0, 100, BUST),)


def test_a_shared_first_place_splits_and_the_odd_point_goes_back():
    assert payments([300, 300, -1000], stake=25) == ((2, 0, 12, BUST), (2, 1, 12, BUST))


def test_a_leaver_is_last_whatever_the_seat_scores_and_below_later_leavers():
    assert final_places([1001, 300, 300], leavers=[0]) == (3, 1, 1)
    assert final_places([1001, 300, -200, 0], leavers=[0, 1]) == (4, 3, 2, 1)


def test_a_leaver_pays_the_whole_stake_and_the_loser_as_usual():
    assert payments([880, 1001, 500], stake=100, leavers=[0]) == ((0, 1, 100, LEFT), (2, 1, 50, LOST))


def test_a_leaver_at_minus_1000_pays_once():
    assert payments([-1000, 200, 500], stake=100, leavers=[0]) == ((0, 2, 100, LEFT),)


@pytest.mark.parametrize("scores", [(1001, 500, 300), (700, 500, -1000)])
def test_if_a_leavers_seat_wins_nobody_else_pays(scores):
    assert payments(scores, stake=100, leavers=[0]) == ((0, 1, 100, LEFT),)


def test_the_last_to_leave_collects_from_the_earlier_leavers():
    assert final_places([500, 0, 300], leavers=[2, 0, 1]) == (2, 1, 3)
    assert payments([500, 0, 300], stake=100, leavers=[2, 0, 1]) == ((0, 1, 100, LEFT), (2, 1, 100, LEFT))


def test_the_last_to_leave_ranks_below_a_computer_player_that_began_the_game():
    assert final_places([500, 400, -300], leavers=[1, 0]) == (2, 3, 1)
