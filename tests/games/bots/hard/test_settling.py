"""The fast scoring, held to the engine under every value of every convention."""

from dataclasses import replace
from random import Random

import numpy as np

from games.bots.hard.settling import Endings, settle
from games.engine import CONVENTIONS, Barrel, InvalidStanding, Reason, Verb
from games.engine.scoring import DealResult, score
from tests.extent import extent
from tests.games.bots.turns import any_conventions, any_standing, values_of

SCORING = {
    *("barrel_every_deal", "bolts_in_a_row", "concession_penalty", "deal_limit", "dump_truck"),
    *("flat_concession", "golden", "round_declarer", "rounding", "third_concession", "three_falls"),
    *("barrel_contract", "bolts", "bomb", "free_concession", "lock", "open_barrel", "standstill"),
}
# These lines of the scoresheet change no score.
NOTES = {Reason.CARDS_ASIDE, Reason.QUIET_LEAD}
# test_playout.py holds these.
PLAY = {
    *("ace_marriage", "first_lead_marriage", "marriage_cap", "must_overtake", "redeal"),
    *("dealer_aces", "discard", "must_trump", "quiet_lead", "redeal_below"),
}
# The fast copy needs none of these: they say only what a view shows, or which moves it offers.
IN_THE_VIEW = {
    *("barrel_bidding", "barrel_forfeit", "concession", "dark"),
    *("hidden_talon", "jump_bids", "minus_limit", "talon_redeal", "bid_step", "golden_120"),
}


def any_result(before, conventions, luck):
    seats = [seat for seat in range(before.players) if seat != before.resting]
    declarer, contract = luck.choice(seats), luck.choice((100, 105, 120, 125, 180))
    ended_by = luck.choice((Verb.PLAY, Verb.PLAY, Verb.CONCEDE))
    if declarer == before.barrel_seat:
        contract = luck.choice((conventions.rules.barrel_contract, 100, 120, 130))
        is_forced = conventions.rules.stands_still(contract, on_barrel=True)
        ended_by = luck.choice((Verb.PLAY, Verb.FORFEIT)) if is_forced else Verb.PLAY
    points = [luck.choice((0, 4, 22, 55, 98, 120)) for _ in range(before.players)]
    points[declarer] = luck.choice((0, contract - 2, contract, 200))
    no_trick = frozenset(seat for seat in seats if not points[seat])
    may_be_dark = ended_by is Verb.PLAY and not before.barrel and not before.is_golden(conventions)
    return DealResult(declarer, contract, tuple(points), no_trick, ended_by, may_be_dark and contract == 120)


def settled(result, before, conventions):
    """The standing, whether the game is over, and its winner. Two other endings must not leak in."""
    seats = (result.declarer, *before.after(result.declarer))
    points = np.array([[400, result.points[seat], 0] for seat in seats], np.int32)
    tricks = np.array([[1, seat not in result.no_trick, 0] for seat in seats], np.int32)
    talon = 0 if before.resting is None else result.points[before.resting]
    contracts = np.array([300, result.contract, 100], np.int32)
    endings = Endings(seats, result.ended_by, contracts, points, tricks, result.is_dark, talon)
    after = settle(before, conventions, endings)

    by_seat = {
        name: tuple(getattr(after, name)[:, 1])
        for name in ("scores", "bolts", "falls", "concessions", "conceded")
    }
    sitters = np.flatnonzero(after.on_barrel[:, 1])
    barrel = Barrel(*sitters, after.failed[1]) if len(sitters) else None
    hundred = (before.hundred + 1) % before.players
    standing = replace(before, **by_seat, barrel=barrel, deal=after.deal, hundred=hundred)
    return standing, after.is_over[1], next(iter(np.flatnonzero(after.has_won[:, 1])), None)


def can_arise(result, before, conventions):
    try:
        before.check(conventions)
    except InvalidStanding:
        return False
    if result.ended_by is Verb.FORFEIT:
        return conventions.rules.stands_still(result.contract, on_barrel=True)
    if result.declarer == before.barrel_seat:
        return conventions.open_barrel or result.contract >= conventions.barrel_contract
    return result.ended_by is Verb.PLAY or conventions.concession


def test_a_deal_is_settled_as_the_engine_scores_it():
    luck, reasons, felt = Random(0), set(), set()
    for number in range(extent(usual=4000, full=100_000)):
        key, others = list(CONVENTIONS)[number % len(CONVENTIONS)], any_conventions(luck)
        before, outcomes = any_standing(luck.randint(2, 4), luck, others), set()
        result = any_result(before, replace(others, golden=True) if key == "golden" else others, luck)
        for value in values_of(key):
            conventions = replace(others, **{key: value})
            if can_arise(result, before, conventions):
                outcome = score(result, before, conventions)
                expected = (outcome.standing, bool(outcome.ending), outcome.winner)
                assert settled(result, before, conventions) == expected, key
                reasons.update(line.reason for line in outcome.lines)
                outcomes.add(expected)
        if len(outcomes) > 1:
            felt.add(key)
    # Otherwise the copy could lack a rule, and agree all the same.
    assert (set(Reason) - reasons, felt) == (NOTES, SCORING)


def test_a_new_convention_is_copied_or_said_to_need_no_copy():
    assert sorted([*SCORING, *PLAY, *IN_THE_VIEW]) == sorted(CONVENTIONS)
