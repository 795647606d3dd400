from accounts.friends import presence
from accounts.notifications import Kind
from core.models import Job
from games.tables import services
from tests.accounts.notifications.calls import call, calling, give_address
from tests.games.tables.tables import finish, leave, open_table


def test_the_end_is_told_to_those_who_are_not_looking_and_overtakes_their_turn(table, anna, boris, vera):
    presence.look(vera.pk, table.get_absolute_url(), tab="tab")
    call(boris, Kind.TURN, table_key=table.pk)

    finish(table, winner=0)

    assert calling(anna) == ["Your game is over. You have won!"]
    assert calling(boris) == ["Your game is over. Your place: 2."]
    assert not vera.notifications.filter(kind=Kind.FINISHED).exists()


def test_whoever_left_is_not_told(table, boris):
    finish(leave(table, boris))

    assert calling(boris) == []


def test_a_game_that_is_called_off_says_so(table, anna):
    services.void_table(table_id=table.pk)

    assert calling(anna) == ["Your game is called off."]


def test_the_end_of_a_game_against_computers_is_listed_but_not_sent(anna):
    give_address(anna)

    finish(open_table(anna, ["me", "easy", "easy"]))

    assert len(calling(anna)) == 1
    assert not Job.objects.filter(name="accounts.deliver").exists()
