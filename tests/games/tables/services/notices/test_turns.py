import pytest

from accounts.notifications.wording import sentence
from core.models import Job
from games.tables import services
from games.tables.domain.clock import SLOW_CLOCKS
from games.tables.domain.commands import GoOn
from games.tables.services.notices.playing import PAUSE_CALLS
from tests.accounts.notifications.calls import give_address
from tests.core.test_jobs import work
from tests.games.tables.tables import fresh, leave, move, table_of, wait

DAY = SLOW_CLOCKS["1d"]


@pytest.fixture
def slow(people):
    return table_of(people[:3], clock=DAY, is_public=True)


def calls(user):
    return [sentence(each) for each in user.notifications.calling()]


def test_each_turn_of_a_slow_game_calls_its_player_until_they_move(slow, boris, vera):
    assert (
        "It is your turn in a slow game." in calls(boris),
        "It is your turn in a slow game." in calls(vera),
    ) == (True, False)

    move(slow, "pass")

    assert (
        "It is your turn in a slow game." in calls(boris),
        "It is your turn in a slow game." in calls(vera),
    ) == (False, True)


def test_neither_a_live_turn_nor_one_with_a_premove_calls_anybody(table, slow, vera):
    slow.seats.filter(user=vera).update(premove="pass", in_browser=True)

    for each in (table, slow):
        move(each, "pass")

    assert not vera.notifications.filter(kind="turn").exists()


def test_a_pause_calls_those_who_are_elsewhere_at_each_step(table, anna, boris, vera):
    vera.notifications.all().delete()

    services.ask_to_pause(table_id=table.pk, user_id=anna.pk)
    assert calls(vera) == ["Your game is paused."]
    services.ask_to_resume(table_id=table.pk, user_id=anna.pk)
    assert calls(vera) == ["Anna is ready to go on with your paused game."]
    for user in (boris, vera):
        services.ask_to_resume(table_id=table.pk, user_id=user.pk)
    assert calls(vera) == ["The pause is over, and your game goes on."]


def pause_and_go_on(table, user):
    services.ask_to_pause(table_id=table.pk, user_id=user.pk)
    services.ask_to_resume(table_id=table.pk, user_id=user.pk, go_on=GoOn.WITHOUT_OTHERS)


def test_a_second_pause_in_the_same_minute_calls_as_the_first_did(table, anna, vera):
    pause_and_go_on(table, anna)
    pause_and_go_on(table, anna)
    assert calls(vera) == ["The pause is over, and your game goes on."]

    services.ask_to_pause(table_id=table.pk, user_id=anna.pk)
    assert calls(vera) == ["Your game is paused."]


def test_endless_pausing_is_still_shown_but_no_longer_sent(table, anna, vera):
    give_address(vera)

    for _ in range(PAUSE_CALLS.count):
        pause_and_go_on(table, anna)

    assert Job.objects.filter(name="accounts.deliver").count() == PAUSE_CALLS.count
    assert sorted(vera.notifications.values_list("kind", flat=True)) == ["paused", "resumed", "started"]


def test_after_a_pause_a_slow_game_calls_to_the_move_again(people, anna, boris, vera):
    table = table_of(people[:3], clock=DAY)

    pause_and_go_on(table, anna)

    assert calls(boris) == ["It is your turn in a slow game."]
    assert boris.notifications.calling().get().until == fresh(table).due_at
    assert calls(vera) == ["The pause is over, and your game goes on."]


def test_nothing_calls_a_leaver_back(table, anna, boris):
    services.ask_to_pause(table_id=table.pk, user_id=anna.pk)

    leave(table, boris)

    assert calls(boris) == []


def test_whoever_misses_a_third_move_is_told_that_the_seat_is_lost(slow, boris):
    slow.seats.filter(user=boris).update(missed_moves=2)

    wait(slow, days=1, seconds=5)

    assert calls(boris) == ["You missed three moves in a row, so you lost your seat."]


@pytest.mark.parametrize("service", [services.ask_to_pause, services.leave_table])
def test_somebody_who_is_no_longer_ready_to_go_on_no_longer_calls(table, anna, vera, service):
    services.ask_to_pause(table_id=table.pk, user_id=anna.pk)
    services.ask_to_resume(table_id=table.pk, user_id=anna.pk)

    service(table_id=table.pk, user_id=anna.pk)

    assert calls(vera) == []


def test_the_first_to_move_in_a_slow_game_gets_one_email(people, boris, mailoutbox):
    give_address(boris)

    table_of(people[:3], clock=DAY)
    work()

    assert [email.subject for email in mailoutbox] == ["It is your turn in a slow game."]
