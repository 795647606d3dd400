"""Positions with one right answer, which the hard player must find."""

from random import Random

from games.bots import Level
from games.bots.hard.choosing import TRIALS, best_move
from games.bots.hard.prospects import winning
from games.engine import Game
from tests.games.bots.positions import after, bidding, declaring, gifts_of, move_of, playing

HARD = Level.HARD
# The aces and tens of hearts and spades and the hearts marriage: 145 points, and what falls under them.
LAYDOWN = ("AH TH KH QH AS TS 9C", "9H JH 9D")
RUBBISH = ("9S JS 9C JC QD JD TH", "JH KS 9D")


def test_bids_on_a_strong_hand_and_passes_on_a_weak_one():
    assert move_of(bidding(LAYDOWN[0]), HARD) == "bid 105"
    assert move_of(bidding(RUBBISH[0]), HARD) == "pass"


def test_keeps_its_aces_and_its_marriage():
    assert not gifts_of(declaring(*LAYDOWN), HARD) & {"AH", "AS", "KH", "QH"}


def test_raises_to_what_it_will_take():
    assert move_of(declaring(*LAYDOWN, give="9C 9D"), HARD) == "contract 220"


def test_steers_clear_of_the_dump_truck():
    game = declaring(*LAYDOWN, give="9C 9D", scores=(335, 0, 0), dump_truck=True)
    assert move_of(game, HARD) == "contract 215"


def test_plans_to_fail_onto_the_dump_truck_only_with_the_marriage_that_the_contract_needs():
    trouble = {"scores": (-300, 100, 100), "dump_truck": True}
    game = declaring("9S QS TS AS KC TC QD", "KD JH AH", **trouble)
    assert not gifts_of(game, HARD) & {"KD", "QD"}
    assert move_of(bidding("9S JS 9C JC 9D JD TH", **trouble), HARD) == "pass"


def test_concedes_a_hopeless_hand_when_that_costs_only_a_bolt():
    assert move_of(declaring(*RUBBISH, give="9S 9C", concession_penalty=False), HARD) == "concede"


def test_plays_on_in_the_last_deal_when_a_concession_would_lose_the_game():
    def move(scores):
        free = {"concession_penalty": False, "deal_limit": 1}
        return move_of(
            declaring("AS TS 9C JC QS KS 9H", "JH JD 9D", give="9C 9D", scores=scores, **free), HARD
        )

    assert move((55, 0, 0)) == "concede"
    assert move((45, 0, 0)).startswith("contract")


def test_takes_the_trick_that_lets_it_declare():
    hands = ("9S JS AS TS KS 9C JC KD", "QS TC KC QC TD 9D JD JH", "9H AC KH QH AH TH AD QD")
    assert move_of(playing(*hands, cards="KD JD"), HARD) == "play AD"


def test_only_a_close_choice_goes_into_overtime():
    def extra_trials(game):
        view = game.view(game.turn)
        overtime = iter([TRIALS[view.phase](view, winning, Random(1))])
        best_move(TRIALS[view.phase](view, winning, Random(0)), overtime)
        return 1 - len(list(overtime))

    assert extra_trials(bidding(LAYDOWN[0])) == 0
    assert any(extra_trials(after(Game.new().shuffle_and_deal(str(n)), "pass, pass")) for n in range(20))
