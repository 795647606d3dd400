import pytest

from accounts import ledger
from core.errors import Refused
from games.bots import Level
from games.tournaments import services
from games.tournaments.models import Format, Status
from tests.games.tables.tables import person
from tests.games.tournaments import builders
from tests.games.tournaments.builders import (
    entry_of,
    matches,
    planned,
    seated,
    settle_round,
    soon,
    started,
    wait,
)


def join(tournament, user):
    services.join(tournament_id=tournament.pk, user=user)


def withdraw(tournament, user):
    services.withdraw(tournament_id=tournament.pk, user_id=user.pk)


def test_withdrawing_before_the_start_refunds_the_fee(anna):
    tournament = planned([anna], fee=100)
    assert ledger.balance(anna) == 900

    withdraw(tournament, anna)
    assert (ledger.balance(anna), tournament.entries.count()) == (1000, 0)


def test_somebody_who_cannot_pay_is_told_so_and_not_entered(anna):
    planned([anna], fee=950)
    tournament = planned(fee=100)

    with pytest.raises(Refused, match="fee is 100, and you have only 50"):
        join(tournament, anna)
    assert not tournament.entries.exists()


@pytest.mark.parametrize("plan", [{"fee": 1}, {"is_rated": True}])
def test_a_guest_may_enter_only_a_free_and_casual_tournament(db, plan):
    guest = person("guest-1234", is_guest=True)
    assert planned([guest]).entries.count() == 1
    with pytest.raises(Refused, match="registered players"):
        planned([guest], **plan)


def test_a_tournament_holds_a_thousand(anna):
    tournament = planned(bots=1000)
    assert len(set(map(str, tournament.entries.all()))) == 1000
    with pytest.raises(Refused, match="at most 1000"):
        join(tournament, anna)
    with pytest.raises(Refused, match="at most 1000"):
        services.add_computers(tournament_id=tournament.pk, count=1, level=Level.EASY)


def test_whoever_has_not_checked_in_is_left_out_and_refunded(people):
    anna, boris, vera, gleb = people
    tournament = planned([anna, boris, vera], starts_at=soon(60), fee=10)
    with pytest.raises(Refused, match="not open"):
        services.check_in(tournament_id=tournament.pk, user_id=anna.pk)

    wait(tournament, minutes=31)
    services.check_in(tournament_id=tournament.pk, user_id=anna.pk)
    join(tournament, boris)
    join(tournament, gleb)
    wait(tournament, minutes=29)

    assert list(map(seated, matches(tournament))) == [{"Anna", "Boris", "Gleb"}]
    assert list(map(ledger.balance, people)) == [990, 990, 1000, 990]


def test_a_latecomer_plays_from_the_next_swiss_round(trio, gleb):
    tournament = started(trio, rounds=2)
    join(tournament, gleb)
    settle_round(tournament, {"Anna": 100})
    wait(tournament, minutes=1)

    assert list(map(seated, matches(tournament))) == [{"Anna", "Boris", "Вера", "Gleb"}]
    assert (entry_of(tournament, gleb).points, entry_of(tournament, gleb).lot) == (0, 4)


@pytest.mark.parametrize("plan", [{"format": Format.KNOCKOUT}, {"rounds": 1, "has_final": True}])
def test_nobody_enters_a_knockout_late_or_only_for_a_final(trio, gleb, plan):
    with pytest.raises(Refused, match="too late"):
        join(started(trio, bots=6, **plan), gleb)


def test_withdrawing_in_a_round_forfeits_it_and_coming_back_costs_no_second_fee(people, anna):
    tournament = started(people, fee=10)
    withdraw(tournament, anna)
    builders.play_round(tournament)
    assert entry_of(tournament, anna).results.get().is_forfeit

    wait(tournament, minutes=1)
    assert "Anna" not in seated(*matches(tournament))
    join(tournament, anna)
    settle_round(tournament, {})
    wait(tournament, minutes=1)
    assert "Anna" in seated(*matches(tournament))
    assert ledger.balance(anna) == 990


def test_a_tournament_ends_early_when_only_one_entrant_is_left(trio):
    tournament = settle_round(started(trio), {"Anna": 100})
    for user in trio[1:]:
        withdraw(tournament, user)

    tournament = wait(tournament, minutes=1)
    assert (tournament.status, tournament.round) == (Status.FINISHED, 1)


def test_a_stranger_withdraws_no_computer_player(db):
    tournament = planned(bots=1)
    with pytest.raises(Refused, match="not entered"):
        services.withdraw(tournament_id=tournament.pk, user_id=None)
