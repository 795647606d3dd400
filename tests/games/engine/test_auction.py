import pytest

from games.engine import Cards, Conventions, Phase

from .positions import HOPELESS, after, at_contract, dealt, game_at, legal, refusal_of

UP_TO_120 = ("bid 105", "bid 110", "bid 115", "bid 120")


def test_the_hundred_opens_and_its_left_speaks_first():
    game = dealt(game_at(hundred=2))
    assert game.in_play.auction.calls == ((2, 100),)
    assert (game.turn, legal(game)) == (0, ["pass", "bid 105"])


def test_the_hundred_plays_when_both_pass():
    deal = after(dealt(game_at()), "pass", "pass").in_play
    assert (deal.phase, deal.declarer, deal.auction.bid, len(deal.hand)) == (Phase.GIVE, 0, 100, 10)


def test_a_pass_is_final():
    assert after(dealt(game_at()), "pass", "bid 105", "bid 110").turn == 2


def test_a_bid_is_exactly_5_more():
    assert refusal_of(dealt(game_at()), "bid 110") == "the next bid is 105"


def test_a_bid_above_120_needs_a_marriage():
    assert legal(after(dealt(game_at()), *UP_TO_120)) == ["pass", "bid 125"]
    without = after(dealt(game_at(), HOPELESS), *UP_TO_120)
    assert legal(without) == ["pass"]
    assert refusal_of(without, "bid 125") == "more than 120 needs a marriage in hand"


def test_jump_bids_are_any_multiple_of_5_up_to_300():
    game = dealt(game_at(jump_bids=True))
    assert legal(game) == ["pass", *(f"bid {amount}" for amount in range(105, 301, 5))]
    assert refusal_of(game, "bid 100") == "must be at least 105"
    assert refusal_of(game, "bid 112") == "must be a multiple of 5"
    assert refusal_of(game.apply("bid 300"), "bid 305") == "must not be above 300"


@pytest.mark.parametrize(
    ("hand", "conventions", "highest"),
    [
        ("KS QH", {}, 120),
        ("KS QS", {}, 300),
        ("AS AC AD AH", {}, 120),
        ("AS AC AD AH", {"ace_marriage": True}, 300),
        ("KS QS", {"marriage_cap": True}, 160),
        ("KS QS KC QC", {"marriage_cap": True}, 220),
        ("KS QS KD QD KH QH", {"marriage_cap": True}, 300),
    ],
)
def test_the_highest_bid_of_a_hand(hand, conventions, highest):
    assert Conventions(**conventions).rules.ceiling(Cards.parse(hand)) == highest


def test_a_player_below_the_minus_limit_passes_without_a_move():
    game = dealt(game_at([0, -105, -100], minus_limit=-100))
    assert (game.turn, game.in_play.history) == (2, ())
    assert game.in_play.auction.has_passed(1)


def test_below_the_minus_limit_the_hundred_still_opens_and_may_raise_but_not_bid():
    game = game_at([-5, 0, 0], minus_limit=0)
    assert "contract 120" in legal(at_contract(game))
    overbid = after(dealt(game), "bid 105", "pass").in_play
    assert (overbid.phase, overbid.declarer) == (Phase.GIVE, 1)
