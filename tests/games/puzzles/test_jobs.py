import json
from importlib import import_module

import pytest
from django.apps import apps

from accounts import clubs
from core.jobs.queue import run_next
from core.models import Job
from games.bots import Level
from games.daily.deals import CONVENTIONS, played_by
from games.engine import Move
from games.puzzles import jobs
from games.puzzles.models import Mistake, Problem
from games.replay.reviews import request_review
from games.tables.models import Status, Table
from tests.games.tables.tables import finish, open_table, set_game, table_of


@pytest.fixture(autouse=True)
def _in_this_process(settings):
    settings.JOBS_COMPUTE_IN_POOL = False


def ended(table, game):
    Table.objects.filter(pk=table.pk).update(
        status=Status.FINISHED, convention_values=game.conventions.as_dict()
    )
    return set_game(table, game)


def work():
    while run_next("reviews"):
        pass


def test_only_finished_public_games_are_searched_and_each_once(trio, anna, boris, vera):
    club = clubs.found(owner=anna, name="Friday")
    for member in (boris, vera):
        clubs.join(club_id=club.pk, user=member, invite=club.invite)
    public = finish(table_of(trio, is_public=True))
    (
        finish(table_of(trio)),
        finish(table_of(trio, is_public=True, club_id=club.pk)),
        table_of(trio, is_public=True),
    )

    jobs.pick_games.run(""), jobs.pick_games.run("")

    assert list(Job.objects.filter(name=jobs.search_game.name).values_list("key", flat=True)) == [public.pk]


def test_a_public_game_gives_puzzles_without_a_name(trio, monkeypatch):
    monkeypatch.setattr(jobs.searching, "MOST_FROM_A_GAME", 1)
    table = ended(table_of(trio, is_public=True), game := played_by(Level.EASY, "a public game"))

    jobs.pick_games.run("")
    work()

    found = Problem.objects.get()
    assert found.puzzle.game.deals[0].layout in [deal.layout for deal in game.deals]
    assert found.puzzle.game.conventions == CONVENTIONS
    stored = json.dumps(Problem.objects.values().get(), ensure_ascii=False)
    assert not [word for word in (table.pk, *(user.username for user in trio)) if word in stored]


def test_a_review_gives_its_player_puzzles_of_their_mistakes(anna, settings):
    settings.JOBS_COMPUTE_IN_POOL = True
    table = ended(open_table(anna, ["me", "easy", "easy"]), played_by(Level.EASY, "1"))

    request_review(source=table, seat=0, address="here")
    work()

    marked = {mark["played"] for mark in table.reviews.get().findings["marks"]}
    assert set() < set(anna.mistakes.due().values_list("played", flat=True)) <= marked
    assert not any(each.puzzle.accepts(Move.parse(each.played)) for each in Mistake.objects.all())
    assert not Problem.objects.exists()


def test_the_upgrade_has_earlier_reviews_looked_through(table):
    done = table.reviews.create(seat=0, findings={"marks": []})
    table.reviews.create(seat=1, is_pending=True)

    import_module("games.puzzles.migrations.0002_mistakes_of_earlier_reviews").collect_mistakes(apps, None)

    assert list(Job.objects.values_list("name", "key")) == [(jobs.collect_mistakes.name, str(done.pk))]
