from games.bots import Level
from games.bots.adept import forgotten
from games.engine import Cards

from .positions import bidding, declaring, gifts_of, move_of, playing
from .test_declaring import HOPELESS, STRONG

ADEPT = Level.ADEPT
HANDS = ("AS KH QH AC TC 9C 9D JD", "TS 9S QC JC QD AH 9H TD", "JS QS KS KC KD AD TH JH")


def test_forgets_nines_and_jacks_once_their_trick_is_turned_over():
    assert not forgotten(playing(*HANDS, cards="AS 9S JS").view(0))
    assert forgotten(playing(*HANDS, cards="AS 9S JS AC JC KC").view(0)) == Cards.parse("9S JS")


def test_remembers_small_trumps():
    game = playing(*HANDS, cards="AS 9S JS QH 9H JH KH AH TH")
    assert forgotten(game.view(1)) == Cards.parse("9S JS")


def test_bids_and_concedes_by_counting():
    assert move_of(bidding(STRONG[0]), ADEPT) == "bid 105"
    assert move_of(declaring(*HOPELESS, give="9S 9C"), ADEPT) == "concede"


def test_keeps_its_marriage_and_raises_on_it():
    laydown = ("AH TH KH QH AS TS 9C", "9H JH 9D")
    assert not gifts_of(declaring(*laydown), ADEPT) & {"AH", "AS", "KH", "QH"}
    assert 200 <= int(move_of(declaring(*laydown, give="9C 9D"), ADEPT).split()[1]) <= 220


def test_its_errors_are_not_random():
    game = playing(*HANDS, cards="AS 9S JS AC JC KC")
    assert len({move_of(game, ADEPT, seed) for seed in range(5)}) == 1
