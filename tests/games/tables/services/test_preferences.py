from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.preferences.services import change_preferences
from games.tables import services
from games.tables.models.terms import ME
from tests.games.tables.tables import fresh, open_table, table_of


def pause(table):
    table = fresh(table)
    return (table.due_at - table.waiting_since).total_seconds()


def test_a_game_starts_with_its_players_preferences(people, boris):
    change_preferences(user=boris, speed="calm", plays_forced_cards=True)

    seats = table_of(people[:3]).roster

    assert [(seat.speed, seat.plays_forced_cards) for seat in seats[:2]] == [("normal", None), ("calm", True)]


def test_a_change_takes_effect_at_once_and_one_of_looks_touches_no_table(anna):
    table = open_table(anna, [ME, "easy", "easy"])

    change_preferences(user=anna, large_cards=True)
    assert (fresh(table).revision, pause(table)) == (table.revision, 0.6)
    change_preferences(user=anna, speed="fast")
    assert pause(table) == 0.3
    for switch in (False, None):
        change_preferences(user=anna, plays_forced_cards=switch)
        assert fresh(table).roster[0].plays_forced_cards is switch


def test_a_move_reads_no_preferences(table, boris):
    with CaptureQueriesContext(connection) as queries:
        services.make_move(table_id=table.pk, user_id=boris.pk, seq=1, move="pass", in_browser=True)

    assert [query["sql"].split()[0] for query in queries].count("SELECT") == 2
