from functools import partial

import pytest

from core.errors import Refused
from core.limits import LimitExceeded
from games.bots import Level
from games.tables import services
from games.tables.domain.errors import NotSeated
from games.tables.models import Preset, Status, Table
from games.tables.models.terms import ME, OPEN, Terms
from games.tables.services import seating
from tests.games.tables.tables import after_one_deal, finish, fresh, leave, open_table, race, table_of


def sit(table, user):
    return fresh(services.take_seat(table_id=table.pk, user=user))


def fill(table, user):
    services.fill_with_computers(table_id=table.pk, user_id=user.pk, level=Level.EASY)
    return fresh(table)


def sitters(table):
    return [seat.user or seat.bot for seat in fresh(table).roster]


def test_a_table_starts_when_its_last_seat_is_taken(anna, boris, vera):
    table = open_table(anna, [OPEN, "easy", ME, OPEN])

    assert sit(table, boris).status == Status.WAITING
    assert sit(table, vera).status == Status.PLAYING
    assert sitters(table) == [boris, "easy", anna, vera]


def test_a_full_table_refuses_a_newcomer_but_not_its_own(table, anna, gleb):
    assert sit(table, anna).revision == table.revision
    with pytest.raises(Refused, match="no open seat"):
        sit(table, gleb)


def test_two_tabs_get_one_seat(transactional_db, anna, boris):
    table = open_table(anna)

    results = race(*[partial(sit, table, boris)] * 2)

    assert results == [table, table]
    assert sitters(table) == [anna, boris, ""]


def test_of_two_people_only_one_gets_the_last_seat(transactional_db, anna, boris, vera):
    table = open_table(anna, [ME, OPEN])

    results = race(partial(sit, table, boris), partial(sit, table, vera))

    assert {type(result) for result in results} == {Table, Refused}
    assert table.log.count() == 1


def test_only_the_host_fills_the_table_with_computers(anna, boris, vera):
    table = sit(open_table(anna), boris)
    with pytest.raises(Refused, match="Only the host"):
        fill(table, boris)
    with pytest.raises(NotSeated):
        fill(table, vera)

    assert fill(table, anna).status == Status.PLAYING
    assert sitters(table) == [anna, boris, "easy"]
    with pytest.raises(Refused, match="no open seat"):
        fill(table, anna)


def test_computers_keep_a_table_rated_only_for_a_host_alone(anna, boris):
    assert fill(open_table(anna, is_rated=True), anna).is_rated
    assert not fill(sit(open_table(anna, is_rated=True), boris), anna).is_rated


def test_the_host_may_get_up_and_the_last_to_do_so_closes_the_table(anna, boris):
    table = leave(sit(open_table(anna), boris), anna)
    assert (table.host, sitters(table)) == (boris, ["", boris, ""])

    assert leave(table, boris).status == Status.CANCELLED


def test_a_guest_plays_casual_games_only(anna, guest):
    assert sit(open_table(anna), guest).seat_of(guest.pk)
    with pytest.raises(Refused, match="Rated games are for registered players"):
        sit(open_table(anna, is_rated=True), guest)


def test_leaving_twice_brings_a_wait_before_a_rated_game(people, anna):
    for _ in range(2):
        leave(after_one_deal(table_of(people[:3], is_rated=True)), *people[:3])

    with pytest.raises(Refused, match="must wait 5 minutes"):
        open_table(anna, is_rated=True)
    assert open_table(anna).status == Status.WAITING


def test_a_person_sits_at_50_tables_at_most(anna):
    tables = [open_table(anna) for _ in range(50)]

    with pytest.raises(Refused, match="already at 50 tables"):
        open_table(anna)
    leave(tables[0], anna)
    assert open_table(anna)
    assert Table.objects.count() == 51


def test_a_person_opens_120_tables_an_hour_at_most(anna):
    for _ in range(119):
        seating.NEW_TABLES.spend(anna.pk)
    open_table(anna)

    with pytest.raises(LimitExceeded):
        open_table(anna)


def test_a_rematch_is_one_table_on_the_same_terms_with_new_cards(people, anna, boris, vera):
    old = finish(table_of(people[:3], {"dump_truck": True}, stake=50, is_rated=True))

    [new] = {fresh(services.rematch(table_id=old.pk, user=user)) for user in (anna, anna, boris, vera)}

    assert Terms.of_table(new) == Terms.of_table(old)
    assert sitters(new) == [boris, vera, anna]
    assert fresh(new).status == Status.PLAYING
    assert new.secret != old.secret


@pytest.mark.parametrize(
    "change",
    [
        {"is_retired": True, "is_default": False},
        {"max_stake": 49},
        {"may_be_rated": False},
        {"clocks": "5+0"},
        {"payout": "scored"},
        {"adjustable": []},
    ],
)
def test_a_rematch_is_refused_once_its_preset_no_longer_offers_the_terms(people, anna, classic, change):
    old = finish(table_of(people[:3], {"dump_truck": True}, stake=50, is_rated=True, preset_id=classic.pk))
    leave(services.rematch(table_id=old.pk, user=anna), anna)

    Preset.objects.filter(pk=classic.pk).update(**change)

    with pytest.raises(Refused, match="no longer offered"):
        services.rematch(table_id=old.pk, user=anna)


def test_a_rematch_against_computers_starts_at_once(anna):
    old = finish(open_table(anna, [ME, "easy", "medium"]))

    new = services.rematch(table_id=old.pk, user=anna)

    assert (new.status, sitters(new)) == (Status.PLAYING, ["easy", "medium", anna])


def test_a_withdrawn_rematch_can_be_offered_again(table, anna, boris):
    withdrawn = leave(services.rematch(table_id=finish(table).pk, user=anna), anna)

    assert services.rematch(table_id=table.pk, user=boris) != withdrawn


def test_a_rematch_is_for_the_players_of_a_finished_game(table, anna, gleb):
    with pytest.raises(Refused, match="needs a finished game"):
        services.rematch(table_id=table.pk, user=anna)
    with pytest.raises(NotSeated):
        services.rematch(table_id=finish(table).pk, user=gleb)
