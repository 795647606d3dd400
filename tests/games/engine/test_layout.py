from collections import Counter
from hashlib import sha256

import pytest

from games.engine import PACK, Cards, InvalidDeal, Layout, Standing

from .positions import USUAL


@pytest.mark.parametrize(
    ("players", "hands", "talons"), [(2, [10, 10], [2, 2]), (3, [7, 7, 7], [3]), (4, [7, 7, 7, 0], [3])]
)
def test_a_shuffle_deals_the_whole_pack(players, hands, talons):
    layout = Layout.shuffled("seed", Standing.opening(players))
    assert (list(map(len, layout.hands)), list(map(len, layout.talons))) == (hands, talons)
    assert Cards.collect(card for cards in layout.hands + layout.talons for card in cards) == PACK


def test_anyone_can_repeat_a_shuffle_from_its_seed():
    codes = [rank + suit for rank in "9JQKTA" for suit in "SCDH"]
    codes.sort(key=lambda code: sha256(f"seed:{code}".encode()).hexdigest())
    *hands, talon = (" ".join(codes[start : start + 7]) for start in range(0, 24, 7))
    assert Layout.shuffled("seed", Standing.opening(3)) == Layout.parse(hands, talon)


def test_every_card_is_as_likely_to_be_in_the_talon():
    talons = (Layout.shuffled(str(seed), Standing.opening(3)).talons[0] for seed in range(800))
    counts = Counter(card for talon in talons for card in talon)
    # 100 times each on average, with a standard deviation of 9.4.
    assert all(65 < counts[card] < 135 for card in PACK)


def test_the_first_two_cards_are_talon_1():
    assert Layout.parse(["", ""], "AH 9C KS 9S").talons == (Cards.parse("AH 9C"), Cards.parse("KS 9S"))


@pytest.mark.parametrize(
    ("players", "hands", "talon", "message"),
    [
        (3, USUAL[:2], USUAL.talon, "3 players need as many hands, not 2"),
        (3, USUAL[:3], "TH JC", "the talon must have 3 cards, not 2"),
        (3, USUAL[:3], "TH JC AS", "dealt twice: AS"),
        (3, ["AS", *USUAL[1:3]], USUAL.talon, "seat 0 must be dealt 7 cards, not 1"),
        (4, [*USUAL[:3], "TH"], "JC JD", "seat 3 must be dealt no cards, not 1"),
    ],
)
def test_a_misdeal_is_refused(players, hands, talon, message):
    with pytest.raises(InvalidDeal, match=message):
        Layout.parse(hands, talon).check(Standing.opening(players))
