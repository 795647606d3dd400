from dataclasses import replace

import pytest
from django.utils import translation

from games.bots.puzzles import Theme, shelf, shipped
from games.puzzles import stock
from games.puzzles.models import Problem, Solver
from games.puzzles.page import Verdict, players_at
from games.wording.puzzles import THEMES, question_of
from tests.games.puzzles.puzzles import BID, GIVE, LEAD, RIGHT, WRONG, answered


def test_the_first_visit_stores_the_shipped_puzzles(client, db):
    first = client.get("/puzzles/next/", follow=True)

    assert set(Problem.objects.values_list("key", flat=True)) == {puzzle.key for puzzle in shipped()}
    assert 'id="question"' in first.text


def test_a_new_release_corrects_adds_and_retires_but_keeps_ratings_and_the_portals_own(db, anna, monkeypatch):
    def release(name, *puzzles):
        monkeypatch.setattr(stock, "edition", lambda: name)
        monkeypatch.setattr(shelf, "shipped", lambda: puzzles)
        stock.load_shipped()

    release("first", LEAD, BID)
    Problem.of(GIVE).save()
    answered(anna, LEAD, RIGHT)
    rating = Problem.objects.get(pk=LEAD.key).rating
    release("second", replace(LEAD, answers=(WRONG,)))

    corrected = Problem.objects.get(pk=LEAD.key)
    assert (corrected.puzzle.answers, corrected.rating) == ((WRONG,), rating)
    assert set(Problem.objects.offered().values_list("key", flat=True)) == {LEAD.key, GIVE.key}


def test_the_next_is_the_nearest_to_ones_rating_that_one_has_not_tried(lead, anna):
    assert stock.next_for(None) == stock.next_for(anna.pk) == lead

    answered(anna, LEAD, RIGHT)
    assert stock.next_for(anna.pk).key == GIVE.key
    Solver.objects.update(rating=1200)
    assert stock.next_for(anna.pk).key == BID.key
    assert stock.next_for(anna.pk, "void").key == GIVE.key
    assert stock.next_for(anna.pk, "lead") is None


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_theme_and_every_shipped_answer_has_its_words(language):
    assert THEMES.keys() == set(Theme)
    with translation.override(language):
        for puzzle in shipped():
            verdict = Verdict(puzzle, players_at(puzzle, "Anna"), puzzle.temptation)
            best, own = verdict.choices

            assert question_of(puzzle).endswith("?")
            assert (best.is_right, own.is_right, own.loss > 0) == (True, False, True)
            assert verdict.reasons
            assert all(reason.text.endswith(".") for reason in verdict.reasons)
