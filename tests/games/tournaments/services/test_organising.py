from datetime import timedelta

import pytest

from accounts import ledger
from core.errors import Refused
from games.tables.models import Table
from games.tables.services import after_restore
from games.tournaments import services
from games.tournaments.models import Format, Repeat, Status, Tournament
from ratings.models import Career, Game, Pool
from tests.core.test_jobs import work
from tests.games.tournaments import builders
from tests.games.tournaments.builders import (
    entry_of,
    fresh,
    match_of,
    matches,
    planned,
    seated,
    settle_round,
    soon,
    standings,
    started,
    time_left,
    wait,
)
from tests.locks import meet_halfway

SCORES = {"Anna": 200, "Boris": 100, "Вера": 50}


def correct(tournament, match, **scores):
    listed = [scores.get(str(result.entry), result.official_score) for result in match.results.all()]
    services.correct(
        tournament_id=tournament.pk,
        match_id=match.pk,
        scores=listed,
        author=tournament.organiser,
        reason="Signals",
    )


def remove(tournament, user):
    entry_id = entry_of(tournament, user).pk
    services.remove(
        tournament_id=tournament.pk, entry_id=entry_id, author=tournament.organiser, reason="Rude"
    )


def cancel(tournament, **options):
    services.cancel(tournament_id=tournament.pk, author=tournament.organiser, reason="Flood", **options)


def test_a_pause_holds_the_rounds_time(trio):
    tournament = started(trio, round_minutes=20)
    services.pause(tournament_id=tournament.pk)
    wait(tournament, hours=1)
    services.resume(tournament_id=tournament.pk)
    assert time_left(tournament) == 20


def test_a_paused_round_is_scored_but_the_next_waits_for_a_whole_break(trio):
    tournament = started(trio, break_seconds=120)
    services.pause(tournament_id=tournament.pk)
    wait(tournament, minutes=10)
    assert settle_round(tournament, SCORES).scored_round == 1
    assert wait(tournament, hours=1).round == 1

    services.resume(tournament_id=tournament.pk)
    assert time_left(tournament) == 2


def test_time_can_be_added_until_the_cap_falls(trio):
    tournament = started(trio, round_minutes=20)
    services.add_time(tournament_id=tournament.pk, extra=timedelta(minutes=5))
    assert time_left(tournament) == 25

    wait(tournament, minutes=25)
    with pytest.raises(Refused, match="Time is up"):
        services.add_time(tournament_id=tournament.pk, extra=timedelta(minutes=5))


def test_ending_a_break_twice_does_not_end_the_next(trio):
    tournament = settle_round(started(trio), SCORES)
    services.end_break(tournament_id=tournament.pk, after_round=1)
    assert builders.advance(tournament).round == 2

    settle_round(tournament, SCORES)
    services.end_break(tournament_id=tournament.pk, after_round=1)
    assert builders.advance(tournament).round == 2


def test_a_correction_changes_the_standings_and_is_logged(trio, olga):
    tournament = settle_round(started(trio), SCORES)
    correct(tournament, *matches(tournament), Anna=None)

    assert standings(tournament) == [("Boris", 6), ("Вера", 3), ("Anna", 0)]
    notice = tournament.notices.get()
    assert (notice.author, notice.text, notice.before, notice.after) == (olga, "Signals", 200, None)


def test_a_correction_in_the_last_break_decides_the_prizes_and_a_later_one_is_refused(trio):
    tournament = settle_round(started(trio, rounds=1, fee=100, prizes="100"), SCORES)
    correct(tournament, *matches(tournament), Boris=250)
    wait(tournament, minutes=1)

    assert list(map(ledger.balance, trio)) == [900, 1200, 900]
    with pytest.raises(Refused, match="prizes have been paid"):
        correct(tournament, *matches(tournament), Boris=0)


def test_a_game_in_play_cannot_be_corrected(trio):
    tournament = started(trio)
    with pytest.raises(Refused, match="still in play"):
        correct(tournament, *matches(tournament), Anna=5)


def test_a_knockout_correction_changes_who_goes_on_until_they_are_seated(anna):
    tournament = settle_round(started([anna], bots=8, format=Format.KNOCKOUT), {"Anna": -100})
    match = match_of(tournament, anna)
    assert entry_of(tournament, anna).is_out

    correct(tournament, match, Anna=100)
    wait(tournament, minutes=1)
    assert "Anna" in seated(*matches(tournament))
    with pytest.raises(Refused, match="next round has been seated"):
        correct(tournament, match, Anna=-100)


def test_a_removed_player_leaves_the_table_and_the_standings_for_good(people, anna):
    tournament = started(people, fee=10)
    remove(tournament, anna)
    assert Table.objects.get().seat_of(anna.pk) is None

    settle_round(tournament, SCORES)
    assert [name for name, _points in standings(tournament)] == ["Boris", "Вера", "Gleb"]
    assert ledger.balance(anna) == 990
    with pytest.raises(Refused, match="removed you"):
        services.join(tournament_id=tournament.pk, user=anna)


def test_somebody_removed_before_the_start_is_refunded_once(anna):
    tournament = planned([anna], fee=10)
    remove(tournament, anna)
    cancel(tournament)
    assert ledger.balance(anna) == 1000


def test_removing_a_knockout_winner_sends_the_runner_up_on(anna):
    tournament = settle_round(started([anna], bots=8, format=Format.KNOCKOUT), {"Anna": 100})
    remove(tournament, anna)
    wait(tournament, minutes=1)
    assert len(seated(*matches(tournament)) - {"Anna"}) == 3


def test_cancelling_calls_off_the_tables_opens_them_and_refunds_everyone(people):
    tournament = started(people, fee=75, format=Format.DUPLICATE)
    services.withdraw(tournament_id=tournament.pk, user_id=people[0].pk)
    cancel(tournament)

    assert fresh(tournament).status == Status.CANCELLED
    assert set(Table.objects.values_list("status", "is_sealed")) == {("cancelled", False)}
    assert list(map(ledger.balance, people)) == [1000] * 4
    with pytest.raises(Refused, match="is over"):
        cancel(tournament)


@pytest.mark.parametrize("ends_series", [False, True])
def test_cancelling_one_tournament_of_a_series_keeps_the_next_unless_told_not_to(db, ends_series):
    tournament = planned(starts_at=soon(60), repeat=Repeat.DAILY)
    cancel(tournament, ends_series=ends_series)

    following = Tournament.objects.filter(previous=tournament).values_list("starts_at", flat=True)
    assert list(following) == ([] if ends_series else [tournament.starts_at + timedelta(days=1)])


def test_the_fee_cannot_change_under_those_who_have_entered(anna):
    tournament = planned([anna], fee=10)
    assert services.edit(tournament_id=tournament.pk, preset=tournament.preset, rounds=5).rounds == 5
    with pytest.raises(Refused, match="already entered"):
        services.edit(tournament_id=tournament.pk, preset=tournament.preset, fee=20)


def test_cancelling_a_duplicate_round_does_not_deadlock_with_a_game_that_ends_elsewhere(transactional_db):
    tournament = started(builders.crowd(9), format=Format.DUPLICATE)
    finished = matches(tournament)[:2]
    for match in finished:
        builders.play(match)
    earlier, later = (match.table.people[0].user_id for match in finished)
    Career.objects.bulk_create(Career(user_id=each, pool=Pool.FULL) for each in (earlier, later))

    # The other game has a player from each table, and locks their ratings in the opposite order.
    errors = meet_halfway(lambda: cancel(tournament), Career.objects, {"user": later}, {"user": earlier})

    assert errors == [None, None]
    assert Game.objects.count() == 2


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", [cancel, lambda tournament: after_restore() and None])
def test_whoever_locks_many_tables_does_so_in_one_order(trio, action):
    tournament = started(trio, bots=21)
    first, *_, last = Table.objects.order_by("pk")
    for table in (last, first):  # PostgreSQL finds the row that was written last at the end
        table.save()

    assert (
        meet_halfway(lambda: action(tournament), Table.objects, {"pk": first.pk}, {"pk": last.pk})
        == [None] * 2
    )


def test_a_job_opens_the_tables_if_the_process_died_after_cancelling(trio, monkeypatch):
    tournament = started(trio, bots=3, format=Format.DUPLICATE)
    with monkeypatch.context() as patch:
        patch.setattr("games.tournaments.services.organising.advance", lambda tournament_id: None)
        cancel(tournament)
    assert Table.objects.filter(is_sealed=True).exists()

    work()

    assert not Table.objects.filter(is_sealed=True).exists()
    assert builders.fresh(tournament).due_at is None
