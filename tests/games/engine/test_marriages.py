from games.engine import PACK, Conventions, Marriage, Suit, marriages_in, points_of

from .positions import FOUR_ACES, after_cards, at_lead, game_at


def declared(game):
    trick = game.in_play.trick
    return trick.marriage, trick.trump


def test_marriages_are_worth_40_60_80_100_and_200():
    marriages = marriages_in(PACK, Conventions(ace_marriage=True))
    assert {marriage.name: marriage.points for marriage in marriages} == {
        "SPADES": 40,
        "CLUBS": 60,
        "DIAMONDS": 80,
        "HEARTS": 100,
        "ACES": 200,
    }


def test_leading_a_queen_with_her_king_in_hand_makes_trumps_at_once():
    assert declared(after_cards(at_lead(game_at()), "AS 9S JS, QH")) == (Marriage.HEARTS, Suit.HEARTS)


def test_on_the_first_trick_a_king_is_only_a_card():
    assert declared(after_cards(at_lead(game_at()), "KH")) == (None, None)


def test_first_lead_marriage_declares_on_the_first_trick():
    game = at_lead(game_at(first_lead_marriage=True))
    assert declared(after_cards(game, "KH")) == (Marriage.HEARTS, Suit.HEARTS)


def test_when_following_a_king_is_only_a_card():
    assert declared(after_cards(at_lead(game_at()), "AS 9S JS, JC KC")) == (None, None)


def test_the_next_marriage_changes_the_trump():
    game = after_cards(at_lead(game_at()), "AS 9S JS, KH JH 9H, JC AC TC, QC")
    assert declared(game) == (Marriage.CLUBS, Suit.CLUBS)


def test_a_marriage_scores_for_its_leader_whoever_takes_the_trick():
    beaten = after_cards(at_lead(game_at(), FOUR_ACES), "AH JH 9H, QS TS JS").in_play
    assert (beaten.turn, points_of(0, beaten.tricks)) == (1, 13 + 40)


def test_four_aces_are_a_marriage_only_by_convention():
    game = at_lead(game_at(ace_marriage=True, first_lead_marriage=True), FOUR_ACES)
    assert declared(after_cards(game, "AH")) == (Marriage.ACES, None)
    plain = at_lead(game_at(first_lead_marriage=True), FOUR_ACES)
    assert declared(after_cards(plain, "AH")) == (None, None)


def test_four_aces_leave_the_trump_as_it_is():
    game = at_lead(game_at(ace_marriage=True, first_lead_marriage=True), FOUR_ACES)
    game = after_cards(game, "KS 9S JS, AH")
    assert declared(game) == (Marriage.ACES, Suit.SPADES)
