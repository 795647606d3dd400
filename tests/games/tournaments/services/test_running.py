"""Starts, series, timers, and the faults that a tournament must outlive."""

from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from accounts import ledger
from accounts.models import Entry as LedgerEntry
from core.errors import Refused
from games.tables import services as tables
from games.tables.models import Health, Preset, Table
from games.tournaments import services
from games.tournaments.defaults import add_daily_tournament
from games.tournaments.models import Format, Match, Repeat, Status, Tournament
from games.tournaments.services import pairing, running
from ratings.models import Game
from tests.games.tables.tables import client_of, race
from tests.games.tournaments import builders
from tests.games.tournaments.builders import (
    advance,
    entry_of,
    fresh,
    matches,
    planned,
    seated,
    settle_round,
    soon,
    started,
    time_left,
    wait,
)

pytestmark = pytest.mark.django_db


def test_a_tournament_starts_at_its_time_and_not_before(trio):
    tournament = planned(trio, starts_at=soon(10))
    assert wait(tournament, minutes=9).status == Status.COMING
    assert wait(tournament, minutes=1).status == Status.PLAYING


def test_too_few_cannot_be_started_and_are_refunded_at_the_hour(trio):
    tournament = planned(trio[:2], starts_at=soon(10), fee=30)
    with pytest.raises(Refused, match="needs 3 players who are ready, and this one has 2"):
        services.start(tournament_id=tournament.pk)

    assert wait(tournament, minutes=10).status == Status.CANCELLED
    assert list(map(ledger.balance, trio)) == [1000] * 3


def test_computer_players_fill_the_field_and_only_their_tables_are_unrated(people):
    assert [match.table.is_rated for match in matches(started(people, is_rated=True))] == [True]

    tournament = started(people[:1], fill_to=6, is_rated=True)
    assert tournament.entries.count() == 6
    assert [match.table.is_rated for match in matches(tournament)] == [False, False]


def test_a_tournament_keeps_the_terms_that_its_preset_had(trio):
    house = Preset.objects.get(name="House")
    tournament = planned(trio, preset=house, deals=4)
    Preset.objects.filter(pk=house.pk).update(convention_values={}, clocks="5+0")
    services.start(tournament_id=tournament.pk)

    [table] = Table.objects.all()
    assert (table.conventions.golden, table.conventions.deal_limit, str(table.clock)) == (True, 4, "30+120")


def test_a_new_portal_has_one_daily_tournament_which_moves_on_when_nobody_enters():
    add_daily_tournament(using="default")
    daily = Tournament.objects.get()
    Tournament.objects.update(starts_at=soon(-3 * 24 * 60 - 5), due_at=soon(-3 * 24 * 60 - 5))

    advance(daily)
    assert (Tournament.objects.get().status, time_left(daily)) == (Status.COMING, 24 * 60 - 5)


def test_a_series_plans_its_next_tournament_at_the_start(trio):
    tournament = wait(planned(trio, starts_at=soon(5), repeat=Repeat.WEEKLY, fee=5, deals=3), minutes=5)

    assert tournament.next.starts_at == tournament.starts_at + timedelta(days=7)
    assert (tournament.next.status, tournament.next.fee, tournament.next.terms) == (
        Status.COMING,
        5,
        tournament.terms,
    )


@pytest.mark.parametrize(
    ("zone", "repeat", "starts"),
    [
        ("Europe/Berlin", 1, ["2027-03-27 19:00+01:00", "2027-03-28 19:00+02:00"]),
        ("Europe/Berlin", 1, ["2027-03-27 02:30+01:00", "2027-03-28 03:30+02:00", "2027-03-29 02:30+02:00"]),
        ("Europe/Berlin", 1, ["2027-10-30 02:30+02:00", "2027-10-31 02:30+02:00", "2027-11-01 02:30+01:00"]),
        (
            "Australia/Lord_Howe",
            1,
            ["2027-10-02 02:15+10:30", "2027-10-03 02:45+11:00", "2027-10-04 02:15+11:00"],
        ),
        ("America/Nuuk", 7, ["2027-03-20 23:30-02:00", "2027-03-28 00:30-01:00", "2027-04-03 23:30-01:00"]),
    ],
    ids=["forward", "skipped hour", "repeated hour", "skipped half hour", "skipped into the next day"],
)
@pytest.mark.parametrize("is_cancelled", [False, True], ids=["nobody came", "called off"])
def test_a_series_keeps_its_local_hour_when_the_clocks_change(clock, zone, repeat, starts, is_cancelled):
    first, *later = (datetime.fromisoformat(each).astimezone(UTC) for each in starts)
    tournament = planned(starts_at=first, time_zone=zone, repeat=repeat)

    for expected in later:
        clock.now = tournament.starts_at
        if is_cancelled:
            services.cancel(tournament_id=tournament.pk, author=tournament.organiser, reason="Snow")
        tournament = fresh(tournament).next if is_cancelled else advance(tournament)
        assert tournament.starts_at == tournament.due_at == expected


def test_the_time_cap_makes_the_deal_in_play_the_last_and_the_record_says_so(trio):
    tournament = started(trio, deals=6, round_minutes=20)
    [match] = matches(tournament)
    wait(tournament, minutes=19)
    assert Table.objects.get().conventions.deal_limit == 6

    wait(tournament, minutes=1)
    assert builders.play_round(tournament).scored_round == 1
    record = client_of(None).get(f"{match.get_absolute_url()}record.json").json()
    assert record["conventions"]["deal_limit"] == 1


def test_standings_wait_for_the_slowest_table():
    tournament = started(bots=9)
    *quick, slowest = matches(tournament)
    for match in quick:
        builders.play(match)

    assert wait(tournament, hours=1).status == Status.PLAYING
    assert {(entry.rank, entry.points) for entry in tournament.entries.all()} == {(None, 0)}
    builders.play(slowest)
    assert advance(tournament).status == Status.BREAK
    assert sum(entry.points for entry in tournament.entries.all()) == 27


@pytest.mark.parametrize(("pace", "minutes"), [(1, 10), (0.5, 5)])
def test_the_break_scales_with_the_pace(settings, pace, minutes):
    settings.THOUSAND_PACE = pace
    assert time_left(settle_round(started(bots=3, break_seconds=600), {})) == minutes


def test_a_no_show_and_a_leaver_get_no_points_and_win_no_prize(people):
    anna, boris, vera, gleb = people
    tournament = started(people, rounds=1, fee=20)
    tables.leave_table(table_id=matches(tournament)[0].table_id, user_id=boris.pk)
    tournament = builders.play_out(tournament, absent=[anna])

    lines = [entry_of(tournament, user) for user in (anna, boris)]
    assert [(entry.points, entry.prize) for entry in lines] == [(0, 0)] * 2
    assert [entry.score for entry in lines] == [min(0, entry.results.get().score) for entry in lines]
    assert {entry.user for entry in tournament.entries.on_podium()} == {vera, gleb}
    assert ledger.balance(vera) + ledger.balance(gleb) == 2040


def test_fees_come_back_if_no_person_finished_a_game(anna):
    tournament = builders.play_out(started([anna], bots=2, rounds=1, fee=20), absent=[anna])
    assert (tournament.status, ledger.balance(anna)) == (Status.FINISHED, 1000)


def test_the_final_passes_over_somebody_who_missed_the_last_round(people):
    tournament = started(people, rounds=2, has_final=True)
    settle_round(tournament, {"Anna": 300, "Boris": 200, "Вера": 100})
    wait(tournament, minutes=1)
    settle_round(tournament, {"Anna": None, "Boris": 200, "Вера": 100})
    assert entry_of(tournament, people[0]).rank == 2

    wait(tournament, minutes=1)
    assert seated(*matches(tournament)) == {"Boris", "Вера", "Gleb"}


def test_a_knockout_winner_who_withdraws_leaves_a_seat_for_a_computer(anna):
    tournament = settle_round(started([anna], bots=8, format=Format.KNOCKOUT), {"Anna": 100})
    services.withdraw(tournament_id=tournament.pk, user_id=anna.pk)
    wait(tournament, minutes=1)

    [final] = matches(tournament)
    assert (final.table.size, len(seated(final))) == (3, 2)
    assert len(set(map(str, final.table.roster))) == 3
    assert entry_of(builders.play_out(tournament), anna).rank == 3


def test_a_duplicate_rounds_games_are_counted_when_its_last_table_ends(trio):
    tournament = started(trio, bots=3, format=Format.DUPLICATE)
    first, second = matches(tournament)
    builders.play(first)
    assert (advance(tournament).scored_round, Game.objects.count()) == (0, 0)

    builders.play(second)

    assert (advance(tournament).scored_round, Game.objects.count()) == (1, 2)


def test_a_cancelled_duplicate_round_counts_the_games_that_were_finished(trio):
    tournament = started(trio, bots=3, format=Format.DUPLICATE)
    builders.play(first := matches(tournament)[0])

    services.cancel(tournament_id=tournament.pk, author=tournament.organiser, reason="Closing time")

    assert [game.key for game in Game.objects.all()] == [first.table_id]


def test_downtime_eats_neither_a_round_nor_a_break(clock):
    tournament = started(bots=3, deals=6, round_minutes=20, break_seconds=300)
    wait(tournament, minutes=5)
    builders.go_down(tournament, hours=2)
    advance(tournament)
    assert (time_left(tournament), Table.objects.get().conventions.deal_limit) == (15, 6)

    settle_round(tournament, {})
    builders.go_down(tournament, hours=2)
    assert (advance(tournament).status, time_left(tournament)) == (Status.BREAK, 5)


def test_a_rounds_time_stands_still_while_only_the_workers_are_up(clock):
    tournament = started(bots=3, deals=6, round_minutes=2)
    tables.note_health()
    for _step in range(6):
        clock.tick(seconds=30)
        advance(tournament)
    tables.note_health()

    assert advance(tournament).due_at - clock.now == timedelta(minutes=2)
    assert Table.objects.get().conventions.deal_limit == 6


def test_a_break_that_began_in_an_outage_is_given_only_the_rest_of_it(clock):
    tournament = started(bots=3, break_seconds=300)
    tables.note_health()
    clock.tick(minutes=20)
    settle_round(tournament, {})
    clock.tick(minutes=10)
    tables.note_health()

    assert (advance(tournament).status, time_left(tournament)) == (Status.BREAK, 5)


def test_nothing_starts_while_only_the_workers_are_up(trio):
    tournament = planned(trio, starts_at=soon(10))
    Health.objects.create(pk=1, healthy_at=soon(-1))
    assert wait(tournament, minutes=10).status == Status.COMING

    tables.note_health()
    assert advance(tournament).status == Status.PLAYING


def test_a_start_that_fell_into_downtime_waits_for_people_to_come_back(trio):
    tournament = planned(trio, starts_at=soon(10))
    assert (wait(tournament, hours=1).status, time_left(tournament)) == (Status.COMING, 5)
    assert wait(tournament, minutes=5).status == Status.PLAYING


def test_a_step_that_dies_half_way_leaves_nothing_behind():
    tournament = settle_round(started(bots=9), {})

    def lose_the_database(execute, sql, *details):
        if sql.startswith('INSERT INTO "tournaments_result"'):
            raise OperationalError
        return execute(sql, *details)

    with connection.execute_wrapper(lose_the_database), pytest.raises(OperationalError):
        wait(tournament, minutes=1)
    assert (fresh(tournament).round, Table.objects.count()) == (1, 3)

    assert (advance(tournament).round, Table.objects.count()) == (2, 6)


@pytest.mark.django_db(transaction=True)
def test_workers_and_tabs_at_once_give_one_fee_one_set_of_tables_and_one_payment(settings, trio, anna):
    settings.THOUSAND_PACE = 0
    tournament = planned(trio[1:], bots=3, rounds=2, fee=100)

    def at_once(action, **arguments):
        assert race(*[lambda: action(tournament_id=tournament.pk, **arguments)] * 4) == [None] * 4

    at_once(services.join, user=anna)
    assert ledger.balance(anna) == 900
    at_once(services.start)
    for tables_so_far in (2, 4):
        assert Table.objects.count() == tables_so_far
        for match in matches(tournament):
            builders.arrive(match)
            builders.play(match)
        at_once(services.advance)

    assert (fresh(tournament).status, Table.objects.count()) == (Status.FINISHED, 4)
    prizes = LedgerEntry.objects.filter(kind=ledger.Kind.PRIZE)
    assert sorted(prize.amount for prize in prizes) == [60, 90, 150]


def test_workers_that_unseal_a_round_at_once_count_each_game_once(transactional_db, trio):
    tournament = started(trio, bots=3, format=Format.DUPLICATE, rounds=1)
    for match in matches(tournament):
        builders.arrive(match)
        builders.play(match)

    assert race(*[lambda: services.advance(tournament_id=tournament.pk)] * 4) == [None] * 4

    assert (fresh(tournament).status, Game.objects.count()) == (Status.FINISHED, 2)
    assert [user.careers.get().games for user in trio] == [1, 1, 1]


def cut_short(tournament, monkeypatch, lots=1):
    """Its process dies after so many lots of tables."""
    with monkeypatch.context() as patch:
        patch.setattr(running, "time", Mock(sleep=Mock(side_effect=[*[None] * lots, SystemExit])))
        with pytest.raises(SystemExit):
            services.start(tournament_id=tournament.pk)


def test_a_large_round_is_dealt_in_lots_and_any_worker_finishes_it(db, monkeypatch):
    tournament = planned(builders.crowd(30), format="duplicate")
    cut_short(tournament, monkeypatch)
    assert len(matches(tournament)) == 4
    assert tournament in Tournament.objects.astir_by(timezone.now())

    advance(tournament)

    assert [match.number for match in matches(tournament)] == [*range(1, 11)]
    assert len({name for match in matches(tournament) for name in seated(match)}) == 30
    assert len({match.table.secret for match in matches(tournament)}) == 1


def test_a_finished_lot_stays_sealed_while_another_worker_deals_the_last(monkeypatch):
    monkeypatch.setattr(pairing, "TABLES_AT_ONCE", 1)
    tournament = planned(bots=6, format=Format.DUPLICATE)
    cut_short(tournament, monkeypatch)
    builders.play(*matches(tournament))
    voided = Match.objects.voided

    def deal_meanwhile():
        pairing.open_planned_tables(fresh(tournament))
        return voided()

    monkeypatch.setattr(Match.objects, "voided", deal_meanwhile)
    advance(tournament)

    assert [match.table.is_sealed for match in matches(tournament)] == [True, True]


def test_whoever_withdraws_while_a_round_is_dealt_is_replaced_and_a_cancelled_one_is_dealt_no_further(
    db, monkeypatch
):
    kept, cancelled = planned(builders.crowd(15)), planned(bots=15, name="Other")
    for tournament in (kept, cancelled):
        cut_short(tournament, monkeypatch)

    builders.withdraw(kept, kept.entries.filter(results=None).first().user)
    services.cancel(tournament_id=cancelled.pk, author=cancelled.organiser, reason="Rain")

    assert [len(seated(match)) for match in matches(advance(kept))] == [3, 3, 3, 3, 2]
    assert len(matches(advance(cancelled))) == 4


@pytest.mark.parametrize("lots", [0, 1])
@pytest.mark.parametrize("kind", [Format.SWISS, Format.KNOCKOUT])
def test_the_page_of_a_round_that_is_half_dealt_opens(anna, monkeypatch, kind, lots):
    tournament = planned([anna], bots=17, format=kind)
    cut_short(tournament, monkeypatch, lots)

    assert "Club night" in client_of(anna).get(tournament.get_absolute_url(), follow=True).text
