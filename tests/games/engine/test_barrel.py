import pytest

from games.engine import Barrel, Ending, Phase

from .positions import (
    FAILED,
    HOPELESS,
    LEFT_SHUT_OUT,
    after,
    at_contract,
    at_give,
    concede,
    dealt,
    finish,
    game_at,
    legal,
    play_out,
    reasons,
    refusal_of,
)


def test_880_or_more_becomes_880_and_keeps_the_bolts():
    game = play_out(game_at([850, 0, 0], bolts=[2, 0, 0]), contract=180)
    assert (game.standing.barrel, game.standing.bolts, game.ending) == (Barrel(0), (2, 0, 0), None)
    assert reasons(game, 0) == [("contract_made", 180), ("barrel_reached", -150)]


def test_the_barrel_player_takes_the_talon_at_121_with_no_auction_and_no_marriage():
    deal = dealt(game_at([0, 0, 880]), HOPELESS).in_play
    assert (deal.phase, deal.declarer, deal.auction.bid) == (Phase.GIVE, 2, 121)


def test_the_barrel_player_can_neither_raise_nor_concede():
    game = at_contract(game_at([880, 0, 0]))
    assert legal(game) == ["contract 121"]
    assert refusal_of(game, "contract 125") == "the contract must stay at 121"


@pytest.mark.parametrize("golden", [False, True])
def test_making_121_wins_with_1001_while_the_others_stand_still(golden):
    game = play_out(game_at([880, 300, 410], golden=golden), LEFT_SHUT_OUT)
    assert (game.scores, game.standing.bolts, game.ending) == ((1001, 300, 410), (0, 0, 0), Ending.BARREL)
    assert reasons(game, 1) == [("standing_still", 0)]


@pytest.mark.parametrize("failures", [0, 1])
def test_the_first_two_failures_cost_nothing(failures):
    game = play_out(game_at([880, 300, 410], barrel_failures=failures), FAILED)
    assert (game.scores, game.standing.barrel) == ((880, 300, 410), Barrel(0, failures + 1))


def test_the_third_failure_drops_to_760():
    game = play_out(game_at([880, 300, 410], barrel_failures=2), FAILED)
    assert (game.scores, game.standing.barrel) == ((760, 300, 410), None)
    assert reasons(game, 0) == [("barrel_attempt", 0), ("barrel_exhausted", -120)]


def test_two_who_arrive_together_drop_to_760():
    game = play_out(game_at([800, 865, 0]))
    assert (game.scores, game.standing.barrel) == ((760, 760, 25), None)


def test_a_forfeit_is_an_ordinary_failure():
    assert "forfeit" not in legal(at_give(game_at([880, 0, 0])))
    game = at_give(game_at([880, 0, 0], barrel_forfeit=True)).apply("forfeit")
    assert (game.scores, game.standing.barrel) == ((880, 0, 0), Barrel(0, 1))


def test_every_third_fall_for_any_cause_is_to_0():
    crowded = play_out(game_at([800, 865, 0], falls=[1, 2, 0], three_falls=True))
    assert (crowded.scores, crowded.standing.falls) == ((760, 0, 25), (2, 0, 0))
    exhausted = play_out(game_at([880, 0, 0], barrel_failures=2, falls=[2, 0, 0], three_falls=True), FAILED)
    assert reasons(exhausted, 0)[1:] == [("barrel_exhausted", -120), ("third_fall", -760)]


class TestBarrelBidding:
    def test_the_auction_starts_at_the_barrel_players_left_with_125(self):
        game = dealt(game_at([0, 0, 880], barrel_bidding=True))
        assert (game.turn, legal(game)) == (0, ["pass", "bid 125"])

    def test_a_deal_that_another_declares_gives_the_barrel_player_no_points_bolt_or_failure(self):
        game = play_out(game_at([0, 880, 0], barrel_bidding=True), LEFT_SHUT_OUT, declarer=0)
        assert (game.scores, game.standing.bolts) == ((125, 880, 40), (0, 0, 0))
        assert (game.standing.barrel, reasons(game, 1)) == (Barrel(1, 0), [("on_barrel", 0)])

    def test_above_121_the_others_score_and_there_is_no_forfeit(self):
        game = dealt(game_at([880, 0, 0], barrel_bidding=True, barrel_forfeit=True))
        game = after(game, "bid 125", "pass", "bid 130", "pass")
        assert "forfeit" not in legal(game)
        assert finish(game).scores == (1010, 15, 25)
        assert finish(game, FAILED).scores == (880, 15, 25)

    def test_round_declarer_does_not_help_on_the_barrel(self):
        game = dealt(game_at([880, 0, 0], barrel_bidding=True, jump_bids=True, round_declarer=True))
        assert finish(after(game, "bid 125", "pass", "bid 185", "pass")).standing.barrel == Barrel(0, 1)

    def test_a_newcomer_takes_the_barrel(self):
        game = play_out(game_at([880, 800, 0], barrel_bidding=True), declarer=1)
        assert (game.scores, game.standing.barrel) == ((760, 880, 15), Barrel(1))

    def test_losing_the_barrel_on_the_third_failure_is_one_fall(self):
        game = dealt(game_at([880, 870, 0], barrel_failures=2, barrel_bidding=True, three_falls=True))
        game = finish(after(game, "bid 125", "pass", "bid 130", "pass"), FAILED)
        assert (game.scores, game.standing.falls) == ((760, 880, 25), (1, 0, 0))

    def test_two_newcomers_bring_everyone_down(self):
        assert play_out(game_at([880, 800, 870], barrel_bidding=True), declarer=1).scores == (760, 760, 760)

    def test_barrel_every_deal_uses_an_attempt_even_on_a_concession(self):
        game = game_at([880, 0, 0], barrel_failures=2, barrel_bidding=True, barrel_every_deal=True)
        assert concede(game, declarer=1).scores == (760, -125, 65)
