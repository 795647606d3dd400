import pytest

from games.engine import Card, Cards, InvalidDeal, Layout, Marriage, Suit

from .positions import HOPELESS, USUAL, after, after_cards, at_contract, at_give, at_lead, dealt, game_at

EVERYONE = (0, 1, 2, None)


def who_sees_the_talon(game):
    return [seat for seat in EVERYONE if game.view(seat).talon]


def test_a_player_sees_their_own_hand_and_a_spectator_none():
    game = dealt(game_at())
    assert game.view(1).hand == Cards.parse(USUAL.left)
    assert (game.view(None).hand, game.view(None).hand_sizes) == (Cards(), (7, 7, 7))


def test_the_dealer_of_four_sees_no_hand_and_no_hidden_talon():
    view = at_give(game_at([0, 0, 0, 0], hidden_talon=True)).view(3)
    assert (view.hand, view.talon) == (Cards(), Cards())


def test_legal_moves_go_only_to_the_seat_on_turn():
    game = dealt(game_at())
    assert [seat for seat in EVERYONE if game.view(seat).legal] == [1]


def test_the_talon_is_shown_to_all_once_the_auction_is_over():
    assert who_sees_the_talon(dealt(game_at())) == []
    assert who_sees_the_talon(at_give(game_at())) == [0, 1, 2, None]


def test_hidden_talon_hides_it_at_the_forced_100_only():
    game = game_at(hidden_talon=True)
    assert who_sees_the_talon(at_lead(game, contract=150)) == [0]
    assert who_sees_the_talon(at_give(game, declarer=1)) == [0, 1, 2, None]


def test_the_hundred_chooses_dark_unseeing_and_then_the_talon_is_hidden():
    game = dealt(game_at(dark=True))
    assert (len(game.view(0).hand), len(game.apply("dark").view(0).hand)) == (0, 7)
    assert who_sees_the_talon(after(game, "dark", "pass", "pass")) == [0]


def test_of_two_talons_only_the_one_taken_is_seen():
    layout = Layout.parse(["AS TS KS QS JS AH TH KH QH JH", "AC TC KC QC JC AD TD KD QD JD"], "9S 9H 9C 9D")
    game = game_at([0, 0]).deal(layout).apply("pass")
    assert game.view(0).talon == Cards()
    assert game.apply("take 1").view(1).talon == Cards.parse("9S 9H")


def test_a_gift_is_seen_by_its_giver_and_its_receiver():
    game = at_contract(game_at())
    seen = [[str(gift.card) for gift in game.view(seat).gifts] for seat in EVERYONE]
    assert seen == [["9C", "9D"], ["9C"], ["9D"], []]


def test_everyone_sees_the_play():
    view = after_cards(at_lead(game_at()), "AS 9S JS, TS KS QS, KH").view(None)
    assert (str(view.trick.cards), str(view.last_trick.cards), view.trump) == ("KH", "QS KS TS", Suit.HEARTS)
    assert [view.tricks_of(seat) for seat in range(3)] == [2, 0, 0]
    assert (view.marriages_of(0), view.marriages_of(1)) == ((Marriage.HEARTS,), ())


def test_a_leader_is_told_which_card_would_declare():
    first = at_lead(game_at())
    second = after_cards(first, "AS 9S JS")
    assert first.view(0).would_declare(Card.parse("KH")) is None
    assert second.view(0).would_declare(Card.parse("KH")) is Marriage.HEARTS
    assert second.view(1).would_declare(Card.parse("KC")) is None


def test_a_hand_that_asks_for_a_redeal_is_shown_to_all():
    game = at_contract(game_at(), HOPELESS)
    assert game.view(None).redeal_hand == Cards()
    assert str(game.apply("redeal").view(None).redeal_hand) == "9S JS 9C JC 9D JD 9H JH"


def test_there_is_no_view_before_the_first_deal_or_from_a_missing_seat():
    with pytest.raises(InvalidDeal):
        game_at().view(0)
    with pytest.raises(IndexError):
        dealt(game_at()).view(-1)
