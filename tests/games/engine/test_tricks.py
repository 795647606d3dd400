import pytest

from games.engine import Card, Cards, Play, Suit, Trick, playable


def trick_of(cards, trump=None):
    return Trick(trump, tuple(Play(seat, Card.parse(card)) for seat, card in enumerate(cards.split())))


@pytest.mark.parametrize(
    ("cards", "trump", "winner"),
    [
        ("KS TS QS", None, 1),
        ("9S AH AD", None, 0),
        ("AS TS 9H", Suit.HEARTS, 2),
        ("AS JH 9H", Suit.HEARTS, 1),
        ("9H AS AD", Suit.HEARTS, 0),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(cards, trump, winner):
    assert trick_of(cards, trump).winner == winner


@pytest.mark.parametrize(
    ("cards", "trump", "allowed"),
    [
        ("", Suit.HEARTS, "9S AS JD 9H AH"),
        ("KS", Suit.HEARTS, "9S AS"),
        ("KC", Suit.HEARTS, "9H AH"),
        ("KC", None, "9S AS JD 9H AH"),
    ],
)
def test_follow_suit_else_trump_else_anything(cards, trump, allowed):
    assert str(playable(Cards.parse("9S AS JD 9H AH"), trick_of(cards, trump))) == allowed


@pytest.mark.parametrize(("cards", "allowed"), [("KS", "AS"), ("KS JH", "9S AS"), ("KC JH", "AH")])
def test_must_overtake_binds_only_where_a_card_can_win(cards, allowed):
    hand = Cards.parse("9S AS JD 9H AH")
    assert str(playable(hand, trick_of(cards, Suit.HEARTS), must_overtake=True)) == allowed
