import pytest

from games.engine import Conventions
from games.lobby.models import SavedRules
from games.tables.models import Preset, Table
from tests.accounts.visitors import PASSWORD, log_in
from tests.games.lobby.test_forms import create
from tests.games.tables.tables import client_of, person
from tests.sockets import text_of

PLAY_NOW, WITH_FRIENDS = "/tables/play-now/", "/tables/with-friends/"


def tap(user, address, **fields):
    return Table.objects.get(pk=client_of(user).post(address, fields).url.split("/")[2])


def bots(table):
    return [seat.bot for seat in table.roster]


def home_of(user):
    return " ".join(text_of(client_of(user).get("/")).split())


def test_each_button_opens_the_last_table_of_its_kind(anna):
    create(anna, size=2, seat_2="hard", golden=True, length="medium")
    create(anna, "House", size=4, seat_4="easy", clock="15+60")

    alone, together = tap(anna, PLAY_NOW), tap(anna, WITH_FRIENDS)

    assert (bots(alone), alone.conventions) == (["", "hard"], Conventions(golden=True, deal_limit=12))
    assert (bots(together), together.preset.name, together.clock) == (["", "", "", "easy"], "House", (15, 60))
    assert "Classic + Golden deals · 2 players · bots: hard · 12 deals Change" in home_of(anna)


def test_one_tap_never_stakes_nor_lists_a_table_nor_shuts_guests_out(anna):
    create(anna, stake=100, rated=True, public=True)

    table = tap(anna, WITH_FRIENDS, rated="")

    assert (table.stake, table.is_public, table.is_rated) == (0, False, False)


def test_a_game_is_rated_only_if_the_setup_and_the_page_both_say_so(anna):
    assert "to 1001 · rated" in home_of(anna)
    assert [tap(anna, PLAY_NOW, **sent).is_rated for sent in ({"rated": ""}, {})] == [True, False]

    create(anna, seat_2="easy", seat_3="easy", dark=True)

    assert "· rated" not in home_of(anna)
    assert not tap(anna, PLAY_NOW, rated="").is_rated


def test_the_level_that_the_lesson_ends_with_is_remembered(guest):
    tap(guest, PLAY_NOW, level="easy")

    assert bots(tap(guest, PLAY_NOW)) == ["", "easy", "easy"]


def test_change_opens_the_form_as_the_table_was(anna, classic):
    create(anna, size=2, seat_2="hard", dark=True, length="short")

    form = client_of(anna).get(f"/lobby/new/{classic.pk}/?with=computers").context["form"]

    names = ["size", "seat_2", "seat_3", "dark", "length", "public"]
    assert [form[name].value() for name in names] == [2, "hard", "hard", True, "short", False]


@pytest.mark.parametrize("edit", [{"is_retired": True}, {"adjustable": []}], ids=["retired", "narrowed"])
def test_a_setup_that_is_no_longer_offered_gives_way_to_the_default(anna, edit):
    create(anna, "House", size=2, seat_2="hard", hidden_talon=True)
    Preset.objects.filter(name="House").update(**edit)

    table = tap(anna, PLAY_NOW)

    assert (table.conventions, bots(table)) == (Conventions(), ["", "medium", "medium"])


@pytest.mark.parametrize(("size", "deals"), [(2, 6), (3, 6), (4, 8)])
def test_a_short_game_keeps_the_rules_and_opponents_and_is_not_remembered(anna, size, deals):
    create(anna, "House", size=size, seat_2="easy", seat_3="easy", seat_4="easy", golden=True, rated=True)

    table = tap(anna, PLAY_NOW, short="", rated="")

    assert table.conventions == Conventions(golden=True, deal_limit=deals)
    assert (table.size, table.roster[1].bot, table.is_rated) == (size, "easy", False)
    assert tap(anna, PLAY_NOW).conventions.deal_limit == 0


def test_no_short_game_is_offered_where_no_preset_allows_one(anna):
    Preset.objects.update(adjustable=[])

    assert "Short game" not in home_of(anna)
    assert "no longer offered" in client_of(anna).post(PLAY_NOW, {"short": ""}, follow=True).text


def test_saved_rules_fill_the_form_and_name_the_setup(anna):
    saved = create(anna, size=4, dark=True, rules_name="<b>Дача</b>", save="")
    assert not Table.objects.exists()
    assert saved.context["form"]["size"].value() == "4"

    page = saved.client.get(f"/lobby/new/?rules={saved.context['rules'].pk}")
    create(anna, dark=True)

    assert page.context["form"]["dark"].value() is True
    assert "<b>Дача" not in page.text
    assert "&lt;b&gt;Дача" in client_of(anna).get("/").text


def test_saving_under_a_name_again_replaces_the_rules_even_at_the_limit(anna, classic):
    SavedRules.objects.bulk_create(
        SavedRules(user=anna, name=str(each), preset=classic) for each in range(20)
    )

    refused = create(anna, golden=True, rules_name="one more")
    create(anna, golden=True, rules_name="7")

    assert "may keep 20" in refused.context["form"].errors["rules_name"][0]
    assert anna.saved_rules.get(name="7").conventions == Table.objects.get().conventions


@pytest.mark.parametrize("name", ["", "x" * 41, "a\u202eb", "a\0b"])
def test_rules_need_a_plain_short_name(anna, name):
    assert list(create(anna, rules_name=name, save="").context["form"].errors) == ["rules_name"]


def test_saved_rules_are_their_owners_alone(anna, boris, classic):
    rules = anna.saved_rules.create(name="Ours", preset=classic, changes={"dark": True})

    form = client_of(boris).get(f"/lobby/new/?rules={rules.pk}").context["form"]
    client_of(boris).post(f"/lobby/rules/{rules.pk}/delete/")
    assert (form["dark"].value(), SavedRules.objects.count()) == (False, 1)

    client_of(anna).post(f"/lobby/rules/{rules.pk}/delete/")
    assert not SavedRules.objects.exists()


def test_saved_rules_outlive_their_preset(anna):
    create(anna, "House", golden=True, dump_truck=True, rules_name="Ours", save="")
    Preset.objects.filter(name="House").update(is_retired=True)

    form = client_of(anna).get(f"/lobby/new/?rules={SavedRules.objects.get().pk}").context["form"]

    assert (form.preset.name, form["dump_truck"].value()) == ("Classic", True)


def test_a_guests_setup_and_rules_replace_the_accounts_older_ones(guest):
    owner = person("Женя", password=PASSWORD)
    create(owner, size=4, rules_name="Ours")
    create(guest, size=2, dark=True, rules_name="Ours")

    log_in(client_of(guest), "Женя")

    assert owner.saved_rules.get().changes == {"dark": True}
    assert tap(owner, WITH_FRIENDS).size == 2
