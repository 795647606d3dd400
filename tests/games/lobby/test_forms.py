import re

import pytest

from accounts import ledger
from games.engine import Conventions
from games.tables.models import Preset, Status, Table
from tests.games.tables.tables import client_of, open_table
from tests.sockets import text_of

USUAL = {"size": 3, "clock": "30+120", "stake": 0, "public": True, **Conventions().as_dict()}


def create(user, preset="Classic", **changes):
    return client_of(user).post(f"/lobby/new/{Preset.objects.get(name=preset).pk}/", USUAL | changes)


def test_a_table_is_made_as_asked(anna):
    response = create(anna, size=2, clock="15+60", stake=500, rated=True, public=False, golden=True)

    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert (table.size, table.clock, table.stake, table.is_rated, table.is_public) == (
        2,
        (15, 60),
        500,
        True,
        False,
    )
    assert table.conventions == Conventions(golden=True)
    assert ledger.balance(anna) == 500


def test_a_stranger_may_put_computers_in_any_other_seat(db):
    create(None, size=4, seat_2="easy", seat_4="medium")

    table = Table.objects.get()
    assert [seat.bot for seat in table.roster] == ["", "easy", "", "medium"]
    assert (table.status, table.host.is_guest) == (Status.WAITING, True)


def test_the_form_starts_from_the_preset_and_offers_only_what_may_change(client, anna):
    form = client.get(f"/lobby/new/{Preset.objects.get(name='House').pk}/").context["form"]
    assert form["golden"].value() is True
    assert "dark" not in form.fields

    create(anna, "Quick", deal_limit=3)
    assert Table.objects.get().conventions.deal_limit == 12


@pytest.mark.parametrize(
    ("changes", "field", "reason"),
    [
        ({"size": 5}, "size", "5 is not one of the available choices"),
        ({"seat_2": "genius"}, "seat_2", "genius is not one of the available choices"),
        ({"clock": "5+0"}, "clock", "5+0 is not one of the available choices"),
        ({"stake": "lots"}, "stake", "Enter a whole number"),
        ({"stake": "1.5"}, "stake", "Enter a whole number"),
        ({"stake": -1}, "stake", "The stake must be from 0 to 500"),
        ({"stake": 10**30}, "stake", "The stake must be from 0 to 500"),
        ({"stake": 5, "seat_3": "easy"}, "stake", "no stakes at a table with computer players"),
        ({"stake": 5, "deal_limit": 6}, "stake", "deal limit has no stake"),
        ({"deal_limit": 7}, "deal_limit", "a multiple of 3"),
        ({"deal_limit": 6, "size": 4}, "deal_limit", "a multiple of 4"),
        ({"deal_limit": 201}, "deal_limit", "less than or equal to 200"),
        ({"minus_limit": -50}, "minus_limit", "-50 is not one of the available choices"),
        ({"jump_bids": True, "concession_penalty": False}, "jump_bids", "could bid 300 and concede"),
        ({"rated": True, "dark": True}, "rated", "and not: Dark game"),
        ({"rated": True, "seat_2": "easy"}, "rated", "among people only"),
    ],
)
def test_each_bad_value_gets_its_own_message_and_what_was_typed_stays(anna, changes, field, reason):
    response = create(anna, golden=True, **changes)

    form = response.context["form"]
    assert list(form.errors) == [field]
    assert reason in form.errors[field][0]
    assert reason in text_of(response)
    assert re.search(r'name="golden"[^>]* checked', response.text)
    assert f'name="stake" value="{changes.get("stake", 0)}"' in response.text
    assert not Table.objects.exists()


def test_several_bad_values_are_all_named_at_once(anna):
    response = create(anna, deal_limit="many", stake=900, jump_bids=True, concession_penalty=False)

    assert set(response.context["form"].errors) == {"deal_limit", "stake", "jump_bids"}
    assert response.text.count('class="new-table__conventions" open') == 1


def test_refusals_that_depend_on_the_host_appear_at_their_fields(anna, guest):
    open_table(anna, stake=700)

    assert "you have only 300" in create(anna, stake=400).context["form"].errors["stake"][0]
    assert "registered players" in create(guest, stake=5).context["form"].errors["stake"][0]
    assert "registered players" in create(guest, rated=True).context["form"].errors["rated"][0]
    assert Table.objects.count() == 1


def test_a_preset_retired_meanwhile_is_explained(anna):
    Preset.objects.filter(name="House").update(is_retired=True)

    response = create(anna, "House")

    assert "no longer offered" in response.client.get(response.url).text
    assert not Table.objects.exists()
