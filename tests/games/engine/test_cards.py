import pytest

from games.engine import PACK, Card, Cards, InvalidCard, Rank, Suit


def test_the_pack_has_24_cards_and_120_points():
    assert (len(PACK), PACK.points) == (24, 120)


def test_a_suit_runs_from_the_nine_to_the_ace_with_the_ten_above_the_king():
    hearts = [(str(card), card.points) for card in PACK.of(Suit.HEARTS)]
    assert hearts == [("9H", 0), ("JH", 2), ("QH", 3), ("KH", 4), ("TH", 10), ("AH", 11)]


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10♥", " t♥ ", "10♥\N{VARIATION SELECTOR-16}"])
def test_a_card_may_be_spelled_loosely(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "7S", "A", "AX", "SA", "ASS"])
def test_other_text_is_not_a_card(text):
    with pytest.raises(InvalidCard, match="is not a card"):
        Card.parse(text)


def test_a_hand_cannot_hold_a_card_twice():
    with pytest.raises(InvalidCard, match="TS appears twice"):
        Cards.parse("TS 9H 10♠")


def test_cards_are_a_set_that_is_written_in_order():
    hand = Cards.parse("AH 9S KH")
    assert str(hand | Card.parse("JC")) == "9S JC KH AH"
    assert str(hand - Cards.parse("AH AD")) == "9S KH"
    assert str(hand & PACK.of(Rank.ACE)) == "AH"
    assert Cards.parse("KH AH") in hand
    assert Cards.parse("KH QH") not in hand
