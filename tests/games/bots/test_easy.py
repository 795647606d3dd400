from games.bots import Level

from .positions import bidding, declaring, gifts_of, move_of, playing
from .test_play import NO_MARRIAGE, ONE_MARRIAGE


def moves_of(game):
    return {move_of(game, Level.EASY, seed) for seed in range(30)}


def test_bids_a_strong_hand_and_passes_a_weak_one():
    assert moves_of(bidding("AH TH KH QH AS 9C 9D")) == {"bid 105"}
    assert moves_of(bidding("9S JS QC 9C JD TD 9H")) == {"pass"}


def test_gives_its_smallest_cards_even_the_guard_of_a_ten():
    assert gifts_of(declaring("KH QH JH AS AC TD 9D", "9C JS QC"), Level.EASY) == {"9C", "9D"}


def test_declares_at_the_first_chance():
    assert moves_of(playing(*ONE_MARRIAGE, cards="AS 9S QS")) == {"play KH"}


def test_never_throws_a_ten_under_an_ace_when_it_has_a_small_card():
    assert moves_of(playing(*NO_MARRIAGE, cards="AS")) == {"play JS"}


def test_the_seed_varies_its_choices():
    assert moves_of(playing(*NO_MARRIAGE)) == {"play AS", "play AH"}
