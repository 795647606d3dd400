import pytest

from games.engine import Ending, Game, InvalidDeal, InvalidStanding

from .positions import FAILED, after, dealt, finish, game_at, play_out, reasons, refusal_of


def test_a_move_leaves_the_old_game_as_it_was():
    game = dealt(game_at())
    assert (game.apply("pass").turn, game.turn) == (2, 1)


def test_between_deals_nobody_moves():
    game = play_out(game_at())
    assert (game.turn, game.legal_moves, game.places) == (None, (), None)
    assert refusal_of(game, "pass") == "no deal is in progress"


def test_no_deal_follows_an_unfinished_one_or_the_end():
    with pytest.raises(InvalidDeal, match="unfinished"):
        dealt(dealt(game_at()))
    with pytest.raises(InvalidDeal, match="the game is over"):
        dealt(play_out(game_at([880, 0, 0])))


@pytest.mark.parametrize("players", [1, 5])
def test_a_game_is_for_two_three_or_four(players):
    with pytest.raises(InvalidStanding, match="2, 3 or 4 players"):
        Game.new(players)


@pytest.mark.parametrize(("score", "ending"), [(-895, None), (-900, Ending.BUST)])
def test_minus_1000_ends_the_game(score, ending):
    assert play_out(game_at([score, 0, 0]), FAILED).ending is ending


@pytest.mark.parametrize(
    ("deal", "limit", "ending"),
    [(199, 0, None), (200, 0, Ending.LAST_DEAL), (5, 6, None), (6, 6, Ending.LAST_DEAL)],
)
def test_the_game_ends_after_deal_200_or_the_deal_limit(deal, limit, ending):
    assert play_out(game_at(deal=deal, deal_limit=limit)).ending is ending


def test_in_the_last_deal_scores_are_capped_and_equals_share_the_better_place():
    game = play_out(game_at([800, 870, 0], deal=200))
    assert (game.scores, game.places, game.standing.barrel) == ((880, 880, 25), (1, 1, 3), None)
    assert reasons(game, 0)[-1] == ("capped", -20)


def test_a_third_failure_in_the_last_deal_is_no_fall():
    assert play_out(game_at([880, 800, 0], barrel_failures=2, deal=200), FAILED).scores == (880, 800, 0)


def test_a_barrel_winner_alone_passes_880():
    game = after(dealt(game_at([880, 870, 870], barrel_bidding=True)), "bid 125", "pass", "bid 130", "pass")
    assert (finish(game).scores, finish(game).places) == ((1010, 880, 880), (1, 2, 2))
