import pytest

from accounts import ledger
from core.errors import Refused
from games.bots import Level
from games.tournaments import services
from games.tournaments.models import Format, Status
from tests.games.tables.tables import person
from tests.games.tournaments import events
from tests.games.tournaments.events import (
    entry_of,
    matches,
    planned,
    seated,
    settle_round,
    soon,
    started,
    wait,
)


def join(event, user):
    services.join(tournament_id=event.pk, user=user)


def withdraw(event, user):
    services.withdraw(tournament_id=event.pk, user_id=user.pk)


def test_withdrawing_before_the_start_refunds_the_fee(anna):
    event = planned([anna], fee=100)
    assert ledger.balance(anna) == 900

    withdraw(event, anna)
    assert (ledger.balance(anna), event.entries.count()) == (1000, 0)


def test_somebody_who_cannot_pay_is_told_so_and_not_entered(anna):
    planned([anna], fee=950)
    event = planned(fee=100)

    with pytest.raises(Refused, match="fee is 100, and you have only 50"):
        join(event, anna)
    assert not event.entries.exists()


@pytest.mark.parametrize("plan", [{"fee": 1}, {"is_rated": True}])
def test_a_guest_may_enter_only_a_free_and_casual_event(db, plan):
    guest = person("guest-1234", is_guest=True)
    assert planned([guest]).entries.count() == 1
    with pytest.raises(Refused, match="registered players"):
        planned([guest], **plan)


def test_an_event_holds_a_thousand(anna):
    event = planned(bots=1000)
    assert len(set(map(str, event.entries.all()))) == 1000
    with pytest.raises(Refused, match="at most 1000"):
        join(event, anna)
    with pytest.raises(Refused, match="at most 1000"):
        services.add_computers(tournament_id=event.pk, count=1, level=Level.EASY)


def test_whoever_has_not_checked_in_is_left_out_and_refunded(people):
    anna, boris, vera, gleb = people
    event = planned([anna, boris, vera], starts_at=soon(60), fee=10)
    with pytest.raises(Refused, match="not open"):
        services.check_in(tournament_id=event.pk, user_id=anna.pk)

    wait(event, minutes=31)
    services.check_in(tournament_id=event.pk, user_id=anna.pk)
    join(event, boris)
    join(event, gleb)
    wait(event, minutes=29)

    assert list(map(seated, matches(event))) == [{"Anna", "Boris", "Gleb"}]
    assert list(map(ledger.balance, people)) == [990, 990, 1000, 990]


def test_a_latecomer_plays_from_the_next_swiss_round(trio, gleb):
    event = started(trio, rounds=2)
    join(event, gleb)
    settle_round(event, {"Anna": 100})
    wait(event, minutes=1)

    assert list(map(seated, matches(event))) == [{"Anna", "Boris", "Вера", "Gleb"}]
    assert (entry_of(event, gleb).points, entry_of(event, gleb).lot) == (0, 4)


@pytest.mark.parametrize("plan", [{"format": Format.KNOCKOUT}, {"rounds": 1, "has_final": True}])
def test_nobody_enters_a_knockout_late_or_only_for_a_final(trio, gleb, plan):
    with pytest.raises(Refused, match="too late"):
        join(started(trio, bots=6, **plan), gleb)


def test_withdrawing_in_a_round_forfeits_it_and_coming_back_costs_no_second_fee(people, anna):
    event = started(people, fee=10)
    withdraw(event, anna)
    events.play_round(event)
    assert entry_of(event, anna).results.get().is_forfeit

    wait(event, minutes=1)
    assert "Anna" not in seated(*matches(event))
    join(event, anna)
    settle_round(event, {})
    wait(event, minutes=1)
    assert "Anna" in seated(*matches(event))
    assert ledger.balance(anna) == 990


def test_an_event_ends_early_when_only_one_entrant_is_left(trio):
    event = settle_round(started(trio), {"Anna": 100})
    for user in trio[1:]:
        withdraw(event, user)

    event = wait(event, minutes=1)
    assert (event.status, event.round) == (Status.FINISHED, 1)


def test_a_stranger_withdraws_no_computer_player(db):
    event = planned(bots=1)
    with pytest.raises(Refused, match="not entered"):
        services.withdraw(tournament_id=event.pk, user_id=None)
