from datetime import timedelta

import pytest

from accounts import ledger
from core.errors import Refused
from games.tables.models import Table
from games.tables.services.downtime import after_restore
from games.tournaments import services
from games.tournaments.models import Format, Repeat, Status, Tournament
from ratings.models import Career, Game, Pool
from tests.games.tournaments import events
from tests.games.tournaments.events import (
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


def correct(event, match, **scores):
    listed = [scores.get(str(result.entry), result.official_score) for result in match.results.all()]
    services.correct(
        tournament_id=event.pk, match_id=match.pk, scores=listed, author=event.organiser, reason="Signals"
    )


def remove(event, user):
    entry_id = entry_of(event, user).pk
    services.remove(tournament_id=event.pk, entry_id=entry_id, author=event.organiser, reason="Rude")


def cancel(event, **options):
    services.cancel(tournament_id=event.pk, author=event.organiser, reason="Flood", **options)


def test_a_pause_holds_the_rounds_time(trio):
    event = started(trio, round_minutes=20)
    services.pause(tournament_id=event.pk)
    wait(event, hours=1)
    services.resume(tournament_id=event.pk)
    assert time_left(event) == 20


def test_a_paused_round_is_scored_but_the_next_waits_for_a_whole_break(trio):
    event = started(trio, break_seconds=120)
    services.pause(tournament_id=event.pk)
    wait(event, minutes=10)
    assert settle_round(event, SCORES).scored_round == 1
    assert wait(event, hours=1).round == 1

    services.resume(tournament_id=event.pk)
    assert time_left(event) == 2


def test_time_can_be_added_until_the_cap_falls(trio):
    event = started(trio, round_minutes=20)
    services.add_time(tournament_id=event.pk, extra=timedelta(minutes=5))
    assert time_left(event) == 25

    wait(event, minutes=25)
    with pytest.raises(Refused, match="Time is up"):
        services.add_time(tournament_id=event.pk, extra=timedelta(minutes=5))


def test_ending_a_break_twice_does_not_end_the_next(trio):
    event = settle_round(started(trio), SCORES)
    services.end_break(tournament_id=event.pk, after_round=1)
    assert events.advance(event).round == 2

    settle_round(event, SCORES)
    services.end_break(tournament_id=event.pk, after_round=1)
    assert events.advance(event).round == 2


def test_a_correction_changes_the_standings_and_is_logged(trio, olga):
    event = settle_round(started(trio), SCORES)
    correct(event, *matches(event), Anna=None)

    assert standings(event) == [("Boris", 6), ("Вера", 3), ("Anna", 0)]
    notice = event.notices.get()
    assert (notice.author, notice.text, notice.before, notice.after) == (olga, "Signals", 200, None)


def test_a_correction_in_the_last_break_decides_the_prizes_and_a_later_one_is_refused(trio):
    event = settle_round(started(trio, rounds=1, fee=100, prizes="100"), SCORES)
    correct(event, *matches(event), Boris=250)
    wait(event, minutes=1)

    assert list(map(ledger.balance, trio)) == [900, 1200, 900]
    with pytest.raises(Refused, match="prizes have been paid"):
        correct(event, *matches(event), Boris=0)


def test_a_game_in_play_cannot_be_corrected(trio):
    event = started(trio)
    with pytest.raises(Refused, match="still in play"):
        correct(event, *matches(event), Anna=5)


def test_a_knockout_correction_changes_who_goes_on_until_they_are_seated(anna):
    event = settle_round(started([anna], bots=8, format=Format.KNOCKOUT), {"Anna": -100})
    match = match_of(event, anna)
    assert entry_of(event, anna).is_out

    correct(event, match, Anna=100)
    wait(event, minutes=1)
    assert "Anna" in seated(*matches(event))
    with pytest.raises(Refused, match="next round has been seated"):
        correct(event, match, Anna=-100)


def test_a_removed_player_leaves_the_table_and_the_standings_for_good(people, anna):
    event = started(people, fee=10)
    remove(event, anna)
    assert Table.objects.get().seat_of(anna.pk) is None

    settle_round(event, SCORES)
    assert [name for name, _points in standings(event)] == ["Boris", "Вера", "Gleb"]
    assert ledger.balance(anna) == 990
    with pytest.raises(Refused, match="removed you"):
        services.join(tournament_id=event.pk, user=anna)


def test_somebody_removed_before_the_start_is_refunded_once(anna):
    event = planned([anna], fee=10)
    remove(event, anna)
    cancel(event)
    assert ledger.balance(anna) == 1000


def test_removing_a_knockout_winner_sends_the_runner_up_on(anna):
    event = settle_round(started([anna], bots=8, format=Format.KNOCKOUT), {"Anna": 100})
    remove(event, anna)
    wait(event, minutes=1)
    assert len(seated(*matches(event)) - {"Anna"}) == 3


def test_cancelling_calls_off_the_tables_opens_them_and_refunds_everyone(people):
    event = started(people, fee=75, format=Format.DUPLICATE)
    services.withdraw(tournament_id=event.pk, user_id=people[0].pk)
    cancel(event)

    assert fresh(event).status == Status.CANCELLED
    assert set(Table.objects.values_list("status", "is_sealed")) == {("cancelled", False)}
    assert list(map(ledger.balance, people)) == [1000] * 4
    with pytest.raises(Refused, match="is over"):
        cancel(event)


@pytest.mark.parametrize("ends_series", [False, True])
def test_cancelling_one_event_of_a_series_keeps_the_next_unless_told_not_to(db, ends_series):
    event = planned(starts_at=soon(60), repeat=Repeat.DAILY)
    cancel(event, ends_series=ends_series)

    following = Tournament.objects.filter(previous=event).values_list("starts_at", flat=True)
    assert list(following) == ([] if ends_series else [event.starts_at + timedelta(days=1)])


def test_the_fee_cannot_change_under_those_who_have_entered(anna):
    event = planned([anna], fee=10)
    assert services.edit(tournament_id=event.pk, preset=event.preset, rounds=5).rounds == 5
    with pytest.raises(Refused, match="already entered"):
        services.edit(tournament_id=event.pk, preset=event.preset, fee=20)


def test_cancelling_a_duplicate_round_does_not_deadlock_with_a_game_that_ends_elsewhere(transactional_db):
    event = started(events.crowd(9), format=Format.DUPLICATE)
    finished = matches(event)[:2]
    for match in finished:
        events.play(match)
    earlier, later = (match.table.people[0].user_id for match in finished)
    Career.objects.bulk_create(Career(user_id=each, pool=Pool.FULL) for each in (earlier, later))

    # The other game has a player from each table, and locks their ratings in the opposite order.
    errors = meet_halfway(lambda: cancel(event), Career.objects, {"user": later}, {"user": earlier})

    assert errors == [None, None]
    assert Game.objects.count() == 2


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", [cancel, lambda event: after_restore() and None])
def test_whoever_locks_many_tables_does_so_in_one_order(trio, action):
    event = started(trio, bots=21)
    first, *_, last = Table.objects.order_by("pk")
    for table in (last, first):  # PostgreSQL finds the row that was written last at the end
        table.save()

    assert meet_halfway(lambda: action(event), Table.objects, {"pk": first.pk}, {"pk": last.pk}) == [None] * 2


def test_the_next_look_opens_the_tables_if_the_process_died_after_cancelling(trio, monkeypatch):
    event = started(trio, bots=3, format=Format.DUPLICATE)
    with monkeypatch.context() as patch:
        patch.setattr("games.tournaments.services.organising.advance", lambda tournament_id: None)
        cancel(event)
    assert Tournament.objects.needing_a_look().contains(event)

    events.advance(event)

    assert not Table.objects.filter(is_sealed=True).exists()
    assert not Tournament.objects.needing_a_look().contains(event)
