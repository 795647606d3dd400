import pytest

from accounts.notifications.wording import sentence
from games.tables import services
from games.tables.domain.clock import SLOW_CLOCKS
from tests.games.tables.tables import move, table_of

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
    assert "Anna is ready to go on with your paused game." in calls(vera)
    for user in (boris, vera):
        services.ask_to_resume(table_id=table.pk, user_id=user.pk)
    assert calls(vera) == ["The pause is over, and your game goes on."]
