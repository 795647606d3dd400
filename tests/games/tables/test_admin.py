import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from accounts import ledger
from games.engine import Conventions
from games.tables.models import Preset, Status, Table
from games.tables.models.terms import ME, OPEN, Terms
from games.tables.services import open_table
from games.wording.conventions import TEXTS
from tests.games.tables.tables import client_of, finish, fresh, person, table_of
from tests.sockets import text_of

PRESETS, TABLES = "/admin/tables/preset/", "/admin/tables/table/"


@pytest.fixture
def staff(db):
    return client_of(person("Admin", is_staff=True, is_superuser=True))


def save(client, preset=None, **changes):
    fields = {"name": "Club", "clocks": "30+120", "min_stake": 0, "max_stake": 0, "payout": "shortfall"}
    data = fields | Conventions().as_dict() | changes
    return client.post(f"{PRESETS}{preset.pk}/change/" if preset else f"{PRESETS}add/", data)


def errors(response):
    return {name: " ".join(messages) for name, messages in response.context["adminform"].form.errors.items()}


def test_the_form_explains_every_convention(staff):
    page = text_of(staff.get(f"{PRESETS}add/"))

    assert [key for key, (_title, explanation) in TEXTS.items() if str(explanation) not in page] == []


def test_a_new_preset_is_stored_shown_again_and_offered(staff, client):
    save(staff, golden=True, redeal=False, rounding=10, adjustable=["dark"], clocks="20 + 60, 20+60 5+0")

    preset = Preset.objects.get(name="Club")
    assert preset.conventions == Conventions(golden=True, redeal=False, rounding=10)
    assert (preset.adjustable, preset.clocks) == (["dark"], "20+60 5+0")
    form = staff.get(f"{PRESETS}{preset.pk}/change/").context["adminform"].form
    assert [form[key].value() for key in ("golden", "redeal", "rounding")] == [True, False, 10]
    assert "Club Redeal: off, Golden deals, Rounding: 10" in text_of(client.get("/lobby/"))


@pytest.mark.parametrize(
    ("changes", "field", "reason"),
    [
        ({"jump_bids": True, "concession_penalty": False}, "jump_bids", "could bid 300 and concede"),
        ({"deal_limit": 12, "max_stake": 10}, "max_stake", "deal limit has no stake"),
        ({"deal_limit": 7}, "deal_limit", "a multiple of 3"),
        ({"deal_limit": 8, "is_default": True}, "deal_limit", "a multiple of 3"),
        ({"deal_limit": 201}, "deal_limit", "less than or equal to 200"),
        ({"rounding": 3}, "rounding", "3 is not one of the available choices"),
        ({"min_stake": 20, "max_stake": 10}, "min_stake", "must not be above the highest"),
        ({"max_stake": -1}, "max_stake", "greater than or equal to 0"),
        ({"is_default": True, "is_retired": True}, "is_retired", "cannot be retired"),
        ({"clocks": "30+120 fast"}, "clocks", "“fast” is not a clock"),
        ({"name": "Classic"}, "name", "already exists"),
    ],
)
def test_a_forbidden_preset_is_refused_with_its_reason(staff, changes, field, reason):
    found = errors(save(staff, **changes))

    assert list(found) == [field]
    assert reason in found[field]
    assert Preset.objects.count() == 6


def test_there_is_always_exactly_one_default(staff, classic, client):
    assert "make another preset the default" in errors(save(staff, classic, name="Classic"))["is_default"]

    save(staff, is_default=True, golden=True)

    assert Preset.objects.default().name == "Club"
    client.post("/tables/play-now/")
    assert Table.objects.get().conventions.golden


def test_editing_and_retiring_a_preset_changes_no_table(staff, anna, client):
    house = Preset.objects.get(name="House")
    table = open_table(host=anna, seats=[ME, OPEN], terms=Terms.of_preset(house))

    save(staff, house, name="House", is_retired=True, dark=True, clocks="5+0", payout="scored")

    assert Terms.of_table(fresh(table)) == Terms.of_preset(house)
    assert "House" not in text_of(client.get("/lobby/"))
    assert staff.post(f"{PRESETS}{house.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_player_cannot_reach_the_presets(anna):
    assert save(client_of(anna)).url.startswith("/admin/login/")
    assert Preset.objects.count() == 6


def test_tables_cannot_be_added_edited_or_deleted(staff, table):
    for path in ["add/", f"{table.pk}/change/", f"{table.pk}/delete/"]:
        assert staff.post(TABLES + path, {"post": "yes", "stake": 5}).status_code == 403


def test_the_list_of_tables_cannot_be_filtered_by_cards(staff, table):
    assert table.pk in staff.get(TABLES, {"status__exact": "playing", "q": table.pk}).text
    for lookup in ["snapshot__contains", "secret__startswith", "host__seats__table__secret__gt"]:
        assert staff.get(TABLES, {lookup: "A"}).status_code == 400


def paths_to_secrets(model, depth):
    for field in model._meta.get_fields():
        if field.name in ("secret", "snapshot", "password") or str(field) == "tables.LogEntry.text":
            yield field.name
        elif field.related_model and depth:
            yield from (f"{field.name}__{rest}" for rest in paths_to_secrets(field.related_model, depth - 1))


def test_no_list_in_the_admin_can_be_filtered_by_a_secret(rf):
    lookups = [
        (model_admin, f"{path}__startswith")
        for model, model_admin in admin.site._registry.items()
        for path in paths_to_secrets(model, depth=3)
    ]

    assert "host__seats__table__secret__startswith" in {lookup for _, lookup in lookups}
    assert [lookup for each, lookup in lookups if each.lookup_allowed(lookup, "A", rf.get("/"))] == []


@pytest.mark.parametrize("is_sealed", [False, True])
def test_a_sealed_tables_scores_are_closed_to_staff_too(staff, table, is_sealed):
    Table.objects.update(is_sealed=is_sealed)

    page = staff.get(f"{TABLES}{finish(table).pk}/change/").text

    assert "Boris" in page
    assert ("<p>1001</p>" in page) is not is_sealed


def test_staff_can_call_off_a_hung_table(staff, people, table, anna):
    hung, over = table_of(people[:3], stake=100), finish(table)

    response = staff.post(TABLES, {"action": "call_off", "_selected_action": [hung.pk, over.pk]}, follow=True)

    assert "Tables called off: 1." in response.text
    assert (fresh(hung).status, fresh(over).status) == (Status.CANCELLED, Status.FINISHED)
    assert ledger.balance(anna) == 1000
    assert LogEntry.objects.get().object_id == hung.pk


def test_staff_who_may_only_look_cannot_call_a_table_off(table):
    viewer = person("Viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_table"))

    client_of(viewer).post(TABLES, {"action": "call_off", "_selected_action": [table.pk]})

    assert fresh(table).status == Status.PLAYING


def test_staff_cannot_call_off_a_game_that_they_are_playing(table, anna):
    anna.is_staff = True
    anna.save()
    anna.user_permissions.add(Permission.objects.get(codename="change_table"))

    response = client_of(anna).post(
        TABLES, {"action": "call_off", "_selected_action": [table.pk]}, follow=True
    )

    assert "another moderator must decide it" in response.text
    assert fresh(table).status == Status.PLAYING
