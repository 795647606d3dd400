from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.puzzles import services
from games.puzzles.models import Answer, Mistake, Problem, Solver
from portal import cleaning
from portal.succession import move_guest
from tests.games.puzzles.puzzles import BID, GIVE, LEAD, RIGHT, WRONG, answered, mistaken
from tests.games.tables.tables import person, race


def rating_of(puzzle):
    return Problem.objects.get(pk=puzzle.key).rating


def test_a_right_answer_moves_the_player_up_and_the_puzzle_down(lead, anna):
    answer = answered(anna, LEAD, RIGHT)

    assert answer.is_right
    assert Solver.objects.of(anna.pk).shown.value == 1500 + answer.rating_change > 1550
    assert 1450 < rating_of(LEAD) < 1500


def test_an_easy_puzzle_costs_more_than_it_pays(lead, anna, boris):
    solved, missed = answered(anna, BID, BID.answers[0]), answered(boris, BID, BID.temptation)

    assert 0 < 3 * solved.rating_change < -missed.rating_change


def test_only_the_first_answer_counts(lead, anna):
    first, after_it = answered(anna, LEAD, WRONG), rating_of(LEAD)

    assert answered(anna, LEAD, RIGHT) == first
    solver = Solver.objects.get()
    assert (solver.answered, solver.solved, solver.shown.value) == (1, 0, 1500 + first.rating_change)
    assert rating_of(LEAD) == after_it > 1500


def test_two_tabs_at_once_give_one_answer(transactional_db, lead, anna):
    found = race(lambda: answered(anna, LEAD, RIGHT), lambda: answered(anna, LEAD, WRONG))

    assert found == [Answer.objects.get()] * 2
    assert Solver.objects.get().answered == Problem.objects.get(pk=lead.pk).answered == 1


def test_a_guest_has_a_rating_but_moves_no_puzzles(lead, guest):
    assert answered(guest, LEAD, RIGHT).rating_change > 0
    assert rating_of(LEAD) == 1500


def test_a_mistake_that_is_put_right_at_once_does_not_come_back(anna):
    mistaken(anna)
    services.answer_mistake(user=anna, key=LEAD.key, move=RIGHT)

    assert Mistake.objects.get().due_at is None
    assert not Solver.objects.exists()


def test_a_missed_mistake_comes_back_until_it_is_right_twice_in_a_row(anna):
    def try_after(move, **wait):
        Mistake.objects.update(due_at=F("due_at") - timedelta(**wait))
        was_due = anna.mistakes.due().exists()
        services.answer_mistake(user=anna, key=LEAD.key, move=move)
        return was_due

    mistaken(anna)

    assert try_after(WRONG, minutes=0)
    assert not try_after(RIGHT, minutes=9)
    assert try_after(RIGHT, minutes=1)
    assert not try_after(RIGHT, days=2)
    assert try_after(RIGHT, days=1)
    assert Mistake.objects.get().due_at is None


def test_a_mistake_is_kept_once_and_the_oldest_make_room(anna, boris, monkeypatch):
    monkeypatch.setattr(services, "MOST_MISTAKES", 2)
    mistaken(boris)
    for puzzle in (LEAD, BID, BID, GIVE):
        mistaken(anna, puzzle, puzzle.temptation)

    assert set(anna.mistakes.values_list("key", flat=True)) == {BID.key, GIVE.key}
    assert boris.mistakes.count() == 1


def test_a_guest_who_logs_in_cannot_replace_the_accounts_answer(lead, guest, anna):
    own = answered(anna, LEAD, WRONG)
    answered(guest, LEAD, RIGHT), answered(guest, BID, BID.answers[0]), mistaken(guest), mistaken(anna)

    move_guest(guest=guest, account=anna)

    assert dict(anna.puzzle_answers.values_list("problem", "is_right")) == {LEAD.key: False, BID.key: True}
    assert Solver.objects.get().shown.value == 1500 + own.rating_change
    assert Mistake.objects.get().user == anna


def test_a_guest_who_only_solves_puzzles_is_not_cleaned_away(lead, guest):
    person("guest-5678", is_guest=True)
    User.objects.update(date_joined=timezone.now() - timedelta(days=60))
    answered(guest, LEAD, RIGHT)

    cleaning.remove_old_guests()

    assert list(User.objects.all()) == [guest]
