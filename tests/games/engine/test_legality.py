import pytest

from games.engine import Cards

from .positions import (
    HOPELESS,
    USUAL,
    Pack,
    after,
    after_cards,
    at_contract,
    at_give,
    at_lead,
    dealt,
    game_at,
    legal,
    refusal_of,
)


def with_talon(talon):
    """USUAL with this talon, whose old cards go where these ones were."""
    old, new = Cards.parse(USUAL.talon), Cards.parse(talon)
    swaps = dict(zip(map(str, new - old), map(str, old - new), strict=True))
    return Pack(*(" ".join(swaps.get(card, card) for card in hand.split()) for hand in USUAL[:3]), talon)


@pytest.mark.parametrize(
    ("position", "move", "message"),
    [
        (dealt, "play KS", "must bid or pass"),
        (dealt, "concede", "conceding is not allowed now"),
        (at_give, "contract 100", "must give one card to each opponent"),
        (at_give, "give 9C", "must give one card to each opponent"),
        (at_give, "give 9C 9C", "the same card cannot be given twice"),
        (at_give, "give 9C AD", "that card is not in the hand"),
        (at_give, "forfeit", "there is no barrel attempt that may be given up now"),
        (at_contract, "play AS", "must name the contract"),
        (at_contract, "contract 95", "must be at least 100"),
        (at_contract, "contract 121", "must be a multiple of 5"),
        (at_contract, "contract 305", "must not be above 300"),
        (at_contract, "redeal", "there is no right to a redeal now"),
        (at_lead, "pass", "must play a card"),
        (at_lead, "play AD", "that card is not in the hand"),
        (at_lead, "concede", "conceding is not allowed now"),
    ],
)
def test_a_refusal_names_its_cause(position, move, message):
    assert refusal_of(position(game_at()), move) == message


def test_a_refused_card_says_what_to_play():
    assert refusal_of(after_cards(at_lead(game_at()), "AS"), "play AC") == "must follow spades"
    no_clubs = after_cards(at_lead(game_at()), "AS 9S JS, KH JH 9H, JC AC TC, 9C 9D")
    assert refusal_of(no_clubs, "play TS") == "must play a trump"
    overtake = after_cards(at_lead(game_at(must_overtake=True)), "JC")
    assert refusal_of(overtake, "play 9C") == "must beat the trick"


def test_any_two_of_the_ten_cards_may_be_given_either_way_round():
    assert len(legal(at_give(game_at(concession=False)))) == 10 * 9


def test_a_raise_is_judged_on_the_cards_left_after_the_give():
    game = at_give(game_at(concession=False))
    assert legal(game.apply("give 9C 9D"))[-1] == "contract 300"
    assert legal(game.apply("give 9C QH"))[-1] == "contract 120"


def test_the_bid_may_be_kept_after_giving_the_marriage_away():
    game = after(dealt(game_at(jump_bids=True), declarer=1), "bid 150", "pass", "pass", "give KH 9C")
    assert legal(game) == ["contract 150", "concede"]


def test_a_bid_above_what_the_marriages_left_allow_must_stay_as_it_is():
    two_marriages = Pack("KS QS KH QH 9C 9D AS", "TS 9S JH AC KC QC TD", "AH JS 9H TC AD KD QD", "TH JC JD")
    game = dealt(game_at(jump_bids=True, marriage_cap=True), two_marriages, declarer=1)
    game = after(game, "bid 200", "pass", "pass", "give KH 9C")
    assert refusal_of(game, "contract 205") == "the contract must stay at 200"


@pytest.mark.parametrize("position", [at_give, at_contract])
def test_the_declarer_may_concede_before_naming_the_contract(position):
    assert "concede" in legal(position(game_at()))
    assert "concede" not in legal(position(game_at(concession=False)))


def test_a_poor_declarer_asks_for_a_redeal_in_place_of_the_contract_and_at_no_other_time():
    offered = ["redeal" in legal(at(game_at(), HOPELESS)) for at in (at_give, at_contract, at_lead)]
    assert offered == [False, True, False]
    assert "redeal" not in legal(at_contract(game_at(redeal=False), HOPELESS))


@pytest.mark.parametrize(
    ("left", "right", "offered"),
    [
        ("9C 9D JS JC JD QH KD", "9H JH QS QC QD KS KC", True),  # 13 points
        ("9C 9D JS JC QD QH KD", "9H JH QS QC JD KS KC", False),  # 14 points
        ("9C 9D 9H KS KC KD QH", "JS JH QS QC JD QD JC", True),  # 15 points, but four nines
    ],
)
def test_a_defender_with_four_nines_or_under_14_points_asks_in_place_of_the_first_card(left, right, offered):
    pack = Pack("AS AC AD AH TS TC TD", left, right, "TH KH 9S", "9S KH")
    first_turn = after_cards(at_lead(game_at(), pack), "AS")
    assert ("redeal" in legal(first_turn)) is offered
    second_turn = after_cards(first_turn, "9S QS, AC")
    assert "redeal" not in legal(second_turn)


@pytest.mark.parametrize(("talon", "offered"), [("9C 9D TH", True), ("9C JC JD", True), ("9C JC QD", False)])
def test_talon_redeal_needs_two_nines_or_under_5_points(talon, offered):
    assert ("redeal" in legal(at_give(game_at(talon_redeal=True), with_talon(talon)))) is offered
    assert "redeal" not in legal(at_give(game_at(), with_talon(talon)))
