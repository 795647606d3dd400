from .positions import bidding, dealt, move_of

STRONG = "AH TH KH QH AS 9C 9D"
WEAK = "9S JS QC 9C JD TD 9H"


def test_bids_with_a_marriage_and_aces():
    assert move_of(bidding(STRONG)) == "bid 105"


def test_passes_a_weak_hand():
    assert move_of(bidding(WEAK)) == "pass"


def test_a_marriage_needs_an_ace_to_get_in_with():
    assert move_of(bidding("KD QD AS 9C JC 9H JS")) == "bid 105"
    assert move_of(bidding("KD QD 9S 9C JC 9H JS")) == "pass"


def test_never_pays_more_than_the_next_step():
    assert move_of(bidding(STRONG, jump_bids=True)) == "bid 105"


def test_stops_when_the_bid_outgrows_the_hand():
    hand = "KC QC AS 9D JD 9H JS"
    assert move_of(dealt(hand, hundred=1, moves="pass")) == "bid 105"
    assert move_of(dealt(hand, hundred=1, moves="bid 120", jump_bids=True)) == "pass"
    assert move_of(dealt(STRONG, hundred=1, moves="bid 120", jump_bids=True)) == "bid 125"


def test_holds_back_when_defending_will_reach_the_barrel():
    hand = "KC QC AS 9D JD 9H JS"
    assert move_of(bidding(hand)) == "bid 105"
    assert move_of(bidding(hand, scores=(870, 0, 0))) == "pass"


def test_stretches_to_take_a_deal_from_the_barrel():
    hand = "KC QC AS AD JD 9H JS"
    assert move_of(dealt(hand, hundred=1, moves="bid 120", jump_bids=True)) == "pass"
    assert move_of(bidding(hand, scores=(0, 0, 880), barrel_bidding=True)) == "bid 125"


def test_looks_at_its_cards():
    assert move_of(dealt(STRONG, dark=True)) == "look"
