"""What the computer players understand of the regional conventions."""

import pytest
from numpy.random import default_rng

from games.bots import Level, choose_move, stand_in_move
from games.bots.hard.evidence import Evidence
from games.bots.hard.guessing import guess_play
from games.bots.hard.masks import cards_of
from games.bots.memory import Memory
from games.bots.review import review
from games.engine import Cards, Conventions, Game, Layout, Move, Verb

from .positions import after, bidding, declaring, move_of, playing
from .test_declaring import DOUBTFUL, HOPELESS, STRONG
from .test_play import NO_MARRIAGE, ONE_MARRIAGE, chances

POLISH = {"lock": 800, "bid_step": 10, "redeal_below": 0} | dict.fromkeys(
    ("bomb", "first_lead_marriage", "must_overtake"), True
)
TO_1000 = {"barrel_contract": 120, "open_barrel": True, "quiet_lead": True}
EASY, MEDIUM, HARD = Level.EASY, Level.MEDIUM, Level.HARD
MODEST = "KS QS AH AC JD 9D JH"


@pytest.mark.parametrize(
    ("level", "hand"), [(EASY, MODEST), (MEDIUM, MODEST), (HARD, "AS TS AH AC JD 9D JH")]
)
def test_a_locked_player_bids_on_a_hand_that_would_otherwise_defend(level, hand):
    assert move_of(bidding(hand, **POLISH), level) == "pass"
    assert move_of(bidding(hand, scores=(900, 700, 700), **POLISH), level) == "bid 110"


def test_medium_overbids_a_contract_that_would_win_the_game():
    assert move_of(bidding(MODEST, scores=(700, 700, 850), **POLISH)) == "pass"
    assert move_of(bidding(MODEST, scores=(700, 700, 900), **POLISH)) == "bid 110"


@pytest.mark.parametrize("level", [MEDIUM, HARD])
def test_a_contract_goes_past_880_but_no_further_than_1000(level):
    assert move_of(declaring(*STRONG, give="9C 9D", scores=(870, 0, 0), **POLISH), level) == "contract 130"


@pytest.mark.parametrize("level", Level)
def test_a_bomb_is_thrown_in_place_of_giving_a_hopeless_hand(level):
    assert move_of(declaring(*HOPELESS, **POLISH), level) == "concede"
    assert move_of(declaring(*STRONG, **POLISH), level).startswith("give")


def test_easy_throws_only_its_free_bomb_and_the_stand_in_none():
    assert move_of(declaring(*HOPELESS, conceded=(True, False, False), **POLISH), EASY).startswith("give")
    assert stand_in_move(declaring(*HOPELESS, **POLISH).view(0)).verb is Verb.GIVE


@pytest.mark.parametrize("level", [MEDIUM, HARD])
def test_no_bomb_is_thrown_whose_share_would_win_the_game_for_another(level):
    def move(lock):
        spent = {"scores": (500, 950, 0), "conceded": (True, False, False)}
        return move_of(declaring(*DOUBTFUL, **spent, **POLISH | {"lock": lock}), level)

    assert move(lock=800) == "concede"
    assert move(lock=1000).startswith("give")


def test_medium_concedes_sooner_while_it_is_free():
    assert move_of(declaring(*DOUBTFUL, give="9S 9C", free_concession=True)) == "concede"
    spent = declaring(*DOUBTFUL, give="9S 9C", free_concession=True, conceded=(True, False, False))
    assert move_of(spent) == "contract 100"


@pytest.mark.parametrize("level", Level)
def test_the_open_barrel_is_played_for_the_contract_that_wins(level):
    assert move_of(declaring(*STRONG, give="9C 9D", scores=(880, 0, 0), **TO_1000), level) == "contract 120"


@pytest.mark.parametrize("level", [MEDIUM, HARD])
def test_only_the_last_attempt_from_an_open_barrel_is_risked_on_a_weak_hand(level):
    def move(failed):
        return move_of(
            bidding("AS TS AH AC JD 9D JH", scores=(880, 700, 700), failed=failed, **TO_1000), level
        )

    assert (move(failed=0), move(failed=2)) == ("pass", "bid 105")


def test_medium_spends_nothing_to_escape_a_bolt_where_there_are_none():
    assert move_of(playing(*NO_MARRIAGE, cards="9C")) == "play AC"
    assert move_of(playing(*NO_MARRIAGE, cards="9C", bolts=False)) == "play KC"


def test_medium_feeds_a_partner_to_stop_a_declarer_who_would_win():
    hands = ("9S 9C JC TC KC QC AD AH", "JS AC QS KS AS 9D JD QD", "9H TS KD TD JH QH TH KH")
    rules = {"cards": "9C AC", "lock": 800, "bolts": False}
    assert move_of(playing(*hands, scores=(800, 0, 0), **rules)) == "play 9H"
    assert move_of(playing(*hands, scores=(900, 0, 0), **rules)) in ("play TS", "play TD")


def guesses(game, role):
    deals = guess_play(Evidence(game.view(game.turn)), 200, default_rng(0))
    return list(map(cards_of, deals.hands[role].tolist()))


def test_a_discard_denies_trumps_only_where_they_must_be_played():
    hands = ("9S KH QH AS TS JC 9D JD", "JS 9H AH TC 9C QD KD KC", "JH QS KS TH AC QC AD TD")
    cards = "AS JS QS  QH AH JH  9C AC JC  KS TS KD"
    game = playing(*hands, cards=cards, must_trump=False)
    assert chances(game, seat=0, card="9H")[1] == 0.5
    assert any(Cards.parse("9H") in hand for hand in guesses(game, 1))


def test_an_undeclared_queen_may_have_been_led_quietly():
    hands = ("9S AS TS QH 9H JC 9D JD", "JS KH AH TC 9C QD KD KC", "JH QS KS TH AC QC AD TD")

    def may_hold_the_king(**conventions):
        evidence = Evidence(playing(*hands, cards="AS JS QS  QH AH", **conventions).view(2))
        return any(Cards.parse("KH") in cards_of(hand) for hand in evidence.possible_hands()[0].tolist())

    assert may_hold_the_king(quiet_lead=True)
    assert not may_hold_the_king()


def for_two(moves):
    hands = ("AH TH KH QH AS TS KS TC 9D JD", "9H JH 9S JS QS AC KC QC AD TD")
    game = Game.new(2, Conventions(discard=True)).deal(Layout.parse(hands, "9C JC QD KD"))
    return after(game, f"pass, take 1, {moves}")


def test_the_declarer_remembers_the_cards_laid_aside_and_the_defender_guesses_them():
    game = for_two("give TC 9C, contract 100")
    assert not Memory(game.view(0)).unseen & Cards.parse("TC 9C")
    assert all(Cards.parse("TC 9C") in aside for aside in guesses(game, 2))
    assert {Cards.parse("9C") in hand for hand in guesses(game.apply("play AH"), 0)} == {False, True}


def test_a_review_marks_a_quiet_lead_that_threw_the_contract_away():
    game = playing(*ONE_MARRIAGE, contract=120, cards="AS 9S QS  TS JS KS", quiet_lead=True).apply("quiet QH")
    while game.in_play:
        game = game.apply(choose_move(game.view(game.turn), MEDIUM))
    (mark,) = (mark for mark in review(game, 0).marks if mark.played.verb is Verb.QUIET)
    assert mark.better in (Move.parse("play QH"), Move.parse("play KH"))


def test_a_review_marks_a_bomb_on_a_strong_hand():
    (mark,) = review(declaring(*STRONG, **POLISH).apply("concede"), 0).marks
    assert (mark.played.verb, mark.better.verb) == (Verb.CONCEDE, Verb.GIVE)
