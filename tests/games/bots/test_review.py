import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games.bots import Level, choose_move
from games.bots import review as coach
from games.bots.review import Review, advice, review
from games.engine import Deal, Game, Layout, Move, View
from tests.extent import extent

from .positions import after, declaring
from .turns import any_game

MONSTER = ("AH TH KH QH AS TS 9C", "9H JH 9D")


def finish(game, *levels):
    while (seat := game.turn) is not None:
        game = game.apply(choose_move(game.view(seat), levels[seat % len(levels)]))
    return game


@cache
def some_deals(level, count):
    game = Game.new()
    for number in range(count):
        game = finish(game.shuffle_and_deal(f"review {number}"), level, Level.MEDIUM, Level.MEDIUM)
    return game


def test_a_plain_blunder_is_marked_with_its_place_and_cost():
    game = after(declaring(*MONSTER, give="9C 9D"), "concede")
    mark = review(game, 0).marks[0]
    assert (mark.deal, mark.move, mark.played, mark.better) == (
        0,
        3,
        Move.parse("concede"),
        Move.parse("contract 220"),
    )
    assert game.deals[mark.deal].history[mark.move].move == mark.played
    # 220 won, not 100 lost, and 50 less for each opponent; they would have had bolts too.
    assert 370 <= mark.lost <= 410


def test_swapping_hidden_cards_changes_no_verdict():
    def conceded(*others):
        layout = Layout.parse((MONSTER[0], *others), MONSTER[1])
        return after(Game.new().deal(layout), "pass, pass, give AS 9D, concede")

    one, other = "9S JS QS KS JC QC KC", "TC AC JD QD KD TD AD"
    first, second = review(conceded(one, other), 0), review(conceded(other, one), 0)
    assert first.marks
    assert first == second


def test_a_card_is_judged_by_what_could_be_known_and_not_by_how_it_turned_out():
    def first_lead_marks(*others):
        game = Game.new().deal(Layout.parse(("AS TS KH QH 9C JC 9H", *others), "JH 9D JD"))
        game = finish(after(game, "pass, pass, give 9D JD, contract 120, play QH"), Level.MEDIUM)
        return game.sheet[0].points, [mark for mark in review(game, 0).marks if mark.move <= 4]

    one, other = "9S JS AH TH QC KC QD", "QS KS TC AC KD TD AD"
    (points, marks), (other_points, other_marks) = first_lead_marks(one, other), first_lead_marks(other, one)
    assert points != other_points
    assert marks == other_marks
    assert Move.parse("play QH") in [mark.played for mark in marks]


@pytest.mark.long
def test_whoever_follows_the_hints_is_never_marked_and_the_easy_player_is_less_skilful():
    hard, easy = (review(some_deals(level, 5), 0) for level in (Level.HARD, Level.EASY))
    assert hard.decisions > 20
    assert hard.marks == ()
    assert len(easy.marks) > 1
    assert easy.skill < 0 < hard.skill
    assert [mark.lost for mark in easy.marks] == sorted((mark.lost for mark in easy.marks), reverse=True)
    for mark in easy.marks:
        whole = some_deals(Level.EASY, 5).deals[mark.deal]
        deal = Deal.begin(whole.layout, whole.standing, whole.conventions)
        for turn in whole.history[: mark.move]:
            deal = deal.after(turn.move)
        assert mark.better == advice(View.of(deal, 0))


def test_a_stand_ins_move_is_not_judged():
    game = after(declaring(*MONSTER, give="9C 9D"), "concede")
    whole, own = review(game, 0), review(game, 0, stand_ins={(0, 3)})
    assert own.decisions == whole.decisions - 1
    assert [mark.move for mark in whole.marks if mark not in own.marks] == [3]


def test_a_club_players_result_is_all_luck():
    game = some_deals(Level.MEDIUM, 2)
    verdict, (own, *others) = review(game, 0), game.scores
    assert (verdict.skill, verdict.luck, verdict.lead) == (0, round(own - sum(others) / 2), verdict.luck)


def test_an_unfinished_deal_is_left_alone():
    assert review(declaring(*MONSTER, give="AH AS"), 0) == Review(decisions=0, marks=(), skill=0, luck=0)


def test_a_review_survives_json_and_reports_its_progress():
    steps = []
    verdict = review(after(declaring(*MONSTER), "concede"), 0, progress=lambda *step: steps.append(step))
    assert verdict.marks
    assert Review.from_dict(json.loads(json.dumps(verdict.as_dict()))) == verdict
    done, totals = zip(*steps, strict=True)
    assert list(done) == sorted(done)
    assert set(totals) == {done[-1]}


def test_an_endless_game_has_its_latest_decisions_judged(monkeypatch):
    monkeypatch.setattr(coach, "MOST_DECISIONS", 2)
    game = after(declaring(*MONSTER), "concede")
    verdict = review(replace(game, deals=game.deals * 5), 0)
    assert verdict.decisions == 2
    assert {mark.deal for mark in verdict.marks} == {3, 4}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_move_at_any_table_can_be_judged(players, monkeypatch):
    monkeypatch.setattr(coach, "FULL_EFFORT", 0.3)
    luck = Random(players)
    for _ in range(extent(usual=1, full=3)):
        game = any_game(players, luck)
        while game.in_play:
            game = game.apply(luck.choice(game.legal_moves))
        seat = game.deals[0].declarer
        for mark in review(game, seat, depth=coach.Depth(suspects=12, retrials=2)).marks:
            assert game.deals[0].history[mark.move] == (seat, mark.played)
            assert mark.better != mark.played


def test_a_seat_must_be_at_the_table():
    with pytest.raises(ValueError, match="there is no seat 3"):
        review(Game.new(), 3)
