from datetime import timedelta

from games.tables import services as tables
from games.tournaments import services
from tests.accounts.notifications.calls import calling
from tests.core.test_jobs import work
from tests.games.tables.tables import client_of
from tests.games.tournaments.builders import entry_of, match_of, planned, play_out, soon, started, wait

ROUND_ONE = "Club night: round 1 begins. Come to your table."


def test_a_round_calls_each_player_to_their_table_and_a_replay_to_the_new_one(trio, anna):
    tournament = started(trio)
    first = match_of(tournament, anna).table
    assert [calling(each) for each in trio] == [[ROUND_ONE]] * 3
    assert "round 1 begins" not in client_of(anna).get("/").text, "the banner says it"

    tables.void_table(table_id=first.pk)
    wait(tournament)

    [call] = anna.notifications.calling()
    assert call.path == match_of(tournament, anna).table.get_absolute_url() != first.get_absolute_url()


def test_entrants_hear_of_each_change_and_a_cancellation_overtakes_them(olga, anna, boris, gleb):
    tournament = planned([olga, anna, boris], starts_at=soon(120))
    about = {"tournament_id": tournament.pk}

    services.edit(**about, author=olga, rounds=2)
    services.add_time(**about, extra=timedelta(minutes=5))
    for _ in range(2):
        services.announce(**about, author=olga, text="Bring tea")
    services.remove(**about, entry_id=entry_of(tournament, boris).pk, author=olga, reason="Late")
    assert [each.removeprefix("Club night: ") for each in calling(anna)] == [
        "the terms have changed.",
        "the start is put off.",
        *["the organiser has made an announcement."] * 2,
    ]
    assert calling(boris)[-1] == "Club night: the organiser has removed you."
    assert calling(olga) == calling(gleb) == []

    services.cancel(**about, author=olga, reason="Snow")
    assert calling(anna) == ["Club night: the tournament is called off."]


def test_check_in_is_announced_as_it_opens_to_those_who_have_yet_to(anna, boris, clock):
    tournament = planned([anna, boris], starts_at=soon(120), needs_check_in=True)
    work()
    assert calling(anna) == []

    clock.now = tournament.check_in_opens_at
    services.check_in(tournament_id=tournament.pk, user_id=boris.pk)
    work()

    assert (calling(anna), calling(boris)) == (["Club night: it starts soon. Check in now."], [])


def test_the_end_is_announced(anna):
    play_out(started([anna], bots=2, rounds=1, has_final=False))

    assert calling(anna)[-1] == "Club night: the tournament is over. See the results."
