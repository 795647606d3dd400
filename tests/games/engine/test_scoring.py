"""positions.py counts the points: in MADE the declarer has 184, the left 13 and the right 23."""

import pytest

from games.engine import Conventions, Standing
from games.engine.scoring import DealResult, score

from .positions import (
    EXACTLY_180,
    FAILED,
    HOPELESS,
    LEFT_SHUT_OUT,
    at_lead,
    concede,
    game_at,
    play_anyhow,
    play_out,
    reasons,
)


class TestDealPoints:
    def test_the_declarer_adds_the_contract_and_the_defenders_their_rounded_points(self):
        game = play_out(game_at(), contract=150)
        assert (game.sheet[-1].points, game.scores) == ((184, 13, 23), (150, 15, 25))
        assert reasons(game, 0) == [("contract_made", 150)]
        assert reasons(game, 1) == [("points", 13), ("rounding", 2)]

    def test_exactly_the_contract_is_enough(self):
        assert play_out(game_at(), EXACTLY_180, contract=180).scores == (180, 15, 25)

    def test_one_point_short_loses_the_whole_contract(self):
        assert reasons(play_out(game_at(), contract=185), 0) == [("contract_failed", -185)]

    def test_round_declarer_forgives_that_point(self):
        assert play_out(game_at(round_declarer=True), contract=185).scores[0] == 185

    @pytest.mark.parametrize(("step", "scores"), [(1, (100, 13, 23)), (10, (100, 10, 20))])
    def test_rounding_sets_the_defenders_step(self, step, scores):
        assert play_out(game_at(rounding=step)).scores == scores

    def test_the_hundred_moves_left_after_a_scored_deal(self):
        standing = play_out(game_at(hundred=2, deal=7)).standing
        assert (standing.hundred, standing.deal) == (0, 8)


class TestBolts:
    def test_no_trick_is_a_bolt(self):
        game = play_out(game_at(), LEFT_SHUT_OUT)
        assert (game.scores, game.standing.bolts) == ((100, 0, 40), (0, 1, 0))

    def test_the_declarer_gets_one_too(self):
        game = play_anyhow(at_lead(game_at(), HOPELESS))
        assert reasons(game, 0) == [("contract_failed", -100), ("bolt", 0)]

    def test_the_third_costs_120_and_starts_the_count_again(self):
        game = play_out(game_at(bolts=[2, 2, 2]), LEFT_SHUT_OUT)
        assert (game.scores, game.standing.bolts) == ((100, -120, 40), (2, 0, 2))

    def test_bolts_in_a_row_are_cleared_by_a_trick_even_in_a_failed_contract(self):
        game = play_out(game_at(bolts=[2, 1, 1], bolts_in_a_row=True), LEFT_SHUT_OUT, contract=200)
        assert game.standing.bolts == (0, 2, 0)
        assert reasons(game, 0) == [("contract_failed", -200), ("bolts_cleared", 0)]


class TestConcession:
    def test_the_conceder_loses_the_bid_and_each_opponent_adds_half_with_no_bolts(self):
        game = concede(game_at())
        assert (game.scores, game.standing.bolts) == ((-100, 50, 50), (0, 0, 0))
        assert (reasons(game, 0), reasons(game, 1)) == ([("conceded", -100)], [("concession_share", 50)])

    @pytest.mark.parametrize("step", [1, 5, 10])
    def test_half_of_105_is_55_whatever_the_rounding(self, step):
        assert concede(game_at(rounding=step), declarer=1).scores == (55, -105, 55)

    def test_without_the_penalty_the_conceder_gets_a_bolt(self):
        game = concede(game_at(concession_penalty=False))
        assert (game.scores, game.standing.bolts) == ((0, 50, 50), (1, 0, 0))

    def test_a_flat_concession_gives_60(self):
        assert concede(game_at(flat_concession=True)).scores == (-100, 60, 60)

    def test_every_third_concession_costs_a_further_120(self):
        second = concede(game_at(concessions=[1, 0, 0], third_concession=True))
        third = concede(second, declarer=0)
        assert (second.scores[0], third.standing.concessions) == (-100, (0, 0, 0))
        assert reasons(third, 0) == [("conceded", -105), ("third_concession", -120)]

    def test_a_third_concession_may_be_a_third_bolt_as_well(self):
        game = game_at(
            bolts=[2, 0, 0], concessions=[2, 0, 0], third_concession=True, concession_penalty=False
        )
        assert concede(game).scores[0] == -240


class TestGolden:
    def test_points_are_doubled_after_rounding(self):
        game = play_out(game_at(golden=True), FAILED)
        assert game.scores == (-200, 30, 50)
        assert reasons(game, 1) == [("points", 13), ("rounding", 2), ("golden", 15)]

    @pytest.mark.parametrize(("deal", "score"), [(3, 200), (4, 100)])
    def test_there_is_one_golden_deal_for_each_seat(self, deal, score):
        assert play_out(game_at(golden=True, deal=deal)).scores[0] == score

    def test_a_concession_is_doubled(self):
        assert concede(game_at(golden=True, flat_concession=True)).scores == (-200, 120, 120)

    def test_the_third_bolt_is_not_doubled(self):
        assert play_out(game_at(golden=True, bolts=[0, 2, 0]), LEFT_SHUT_OUT).scores == (200, -120, 80)


class TestDumpTruck:
    def test_555_and_minus_555_become_0(self):
        assert play_out(game_at([455, -570, 525])).scores == (555, -555, 550)
        game = play_out(game_at([455, -570, 525], dump_truck=True))
        assert game.scores == (0, 0, 550)
        assert reasons(game, 0) == [("contract_made", 100), ("dump_truck", -555)]

    def test_it_comes_after_the_bolts(self):
        assert play_out(game_at([0, 675, 0], bolts=[0, 2, 0], dump_truck=True), LEFT_SHUT_OUT).scores[1] == 0

    def test_it_spares_a_player_who_stands_still(self):
        assert play_out(game_at([880, 555, 0], dump_truck=True), FAILED).scores == (880, 555, 0)


def test_a_result_is_scored_without_its_cards():
    result = DealResult(declarer=0, contract=120, points=(131, 49, 0), no_trick=frozenset({2}))
    standing = score(result, Standing.opening(3), Conventions()).standing
    assert (standing.scores, standing.bolts) == ((120, 50, 0), (0, 0, 1))


def test_only_the_barrels_own_contract_makes_the_others_stand_still():
    result = DealResult(declarer=0, contract=121, points=(60, 40, 20))
    assert score(result, Standing.opening(3), Conventions()).standing.scores == (-121, 40, 20)
