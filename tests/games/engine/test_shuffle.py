import hashlib
from collections import Counter
from dataclasses import replace
from itertools import combinations

from games.engine import PACK, Shuffle, Standing

SHUFFLE = Shuffle("secret", ("anna", "boris", ""))
OPENING = Standing.opening(3)
DEALS = 6000


def places(layout):
    return {card: place for place, cards in enumerate((*layout.hands, *layout.talons)) for card in cards}


def test_the_commitment_is_the_secrets_sha256():
    assert SHUFFLE.commitment == hashlib.sha256(b"secret").hexdigest()


def test_the_secret_each_word_the_deal_and_a_redeal_all_change_the_cards():
    layouts = {
        SHUFFLE.layout(OPENING, 0),
        SHUFFLE.layout(OPENING, 1),
        SHUFFLE.layout(replace(OPENING, deal=2), 0),
        replace(SHUFFLE, secret="Secret").layout(OPENING, 0),
        replace(SHUFFLE, words=("anna", "boris", "vera")).layout(OPENING, 0),
        replace(SHUFFLE, words=("annab", "oris", "")).layout(OPENING, 0),
    }
    assert len(layouts) == 6


def test_the_shuffle_is_uniform():
    deals = [places(SHUFFLE.layout(replace(OPENING, deal=n // 30 + 1), n % 30)) for n in range(DEALS)]
    seen = Counter(each for deal in deals for each in deal.items())
    expected = [DEALS * size / 24 for size in (7, 7, 7, 3)]
    chi_squared = sum(
        (seen[card, at] - mean) ** 2 / mean for card in PACK for at, mean in enumerate(expected)
    )
    # 23 x 3 degrees of freedom: a fair shuffle falls outside these bounds twice in a thousand seeds.
    assert 38 < chi_squared * 23 / 24 < 112

    # No two cards, a marriage's say, keep together more or less than chance has it.
    chance = (3 * 7 * 6 + 3 * 2) / (24 * 23)
    error = (DEALS * chance * (1 - chance)) ** 0.5
    for one, other in combinations(PACK, 2):
        assert abs(sum(deal[one] == deal[other] for deal in deals) - DEALS * chance) < 4.5 * error
