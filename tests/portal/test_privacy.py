import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import audit, blocking, ledger, names
from accounts.models import Action, User
from accounts.preferences.services import change_preferences
from games.api.services import issue_token
from games.lobby.models import Seeker
from games.scorepad.services import open_scorepad
from games.tables import services
from games.tables.models import Status
from games.tournaments.models import Notice, Tournament
from portal.privacy import export
from portal.privacy.deletion import delete_account
from ratings.leaderboards import Leaderboard
from ratings.models import Career, Result, Standing
from ratings.rebuilding import rebuild
from tests.accounts.notifications.calls import befriend
from tests.games.daily.days import begun
from tests.games.puzzles.puzzles import with_puzzles
from tests.games.seasons.builders import with_a_past
from tests.games.tables.tables import client_of, finish, fresh, open_table, person, table_of
from tests.games.tournaments import builders
from tests.portal.test_succession import keys_to_users, pointing_to
from tests.sockets import text_of

PASSWORD = "a long password"


def delete(user, **data):
    return client_of(user).post("/accounts/delete/", {"is_sure": "on", **data}, follow=True)


def figures():
    rows = [row for model in (Career, Standing, Result) for row in model.objects.values()]
    return sorted(repr(row | {"id": 0}) for row in rows)


@pytest.fixture
def played(people, anna, boris):
    """Anna has won a rated game for a stake, chatted at it, and left her traces elsewhere."""
    anna.email = "anna@example.com"
    anna.save()
    EmailAddress.objects.create(user=anna, email=anna.email)
    issue_token(user=anna, name="Annas laptop")
    table = table_of(people[:3], stake=100, is_rated=True)
    services.say(table_id=table.pk, user_id=anna.pk, text="Anna was here")
    services.say(table_id=table.pk, user_id=boris.pk, text="Well played")
    blocking.report(author=anna, player=boris, reason="other", comment="Anna complains", address="here")
    blocking.block(owner=anna, player=people[3])
    return finish(table)


def test_the_export_holds_ones_own_data_and_no_secret(played, anna):
    live = open_table(anna, ["me", "easy", "easy"])

    reply = client_of(anna).get("/accounts/export/")

    data = reply.json()
    assert reply["Content-Disposition"] == 'attachment; filename="thousand.json"'
    assert (data["account"]["username"], data["emails"][0]["email"]) == ("Anna", "anna@example.com")
    assert [line["text"] for line in data["chat"]] == ["Anna was here"]
    assert [(each["table"], each["place"], each["score"]) for each in data["results"]] == [
        (played.pk, 1, 1001)
    ]
    assert sum(entry["change"] for entry in data["points"]) == ledger.balance(anna) > 1000
    assert [each["name"] for each in data["tokens"] + data["blocks"]] == ["Annas laptop", "Gleb"]
    for secret in [live.secret, anna.password, anna.tokens.get().digest, "Well played"]:
        assert secret not in reply.text


def test_deleting_leaves_the_name_nowhere_in_the_database(played, anna):
    admin = person("Admin", is_staff=True, is_superuser=True)
    for each in (anna, ledger.adjust(user=anna, change=5, reason="A gift", author=admin)):
        LogEntry.objects.log_actions(admin.pk, [each], ADDITION)

    assert "Your account is deleted." in delete(anna).text

    for model in apps.get_models():
        assert "anna" not in repr(list(model._base_manager.values())).lower(), model


def test_other_peoples_games_ratings_and_books_stay_whole(played, anna, boris):
    reader, before, balance = client_of(boris), figures(), ledger.balance(boris)

    delete(anna)

    assert figures() == before
    rebuild()
    assert figures() == before
    assert (audit.faults(), ledger.balance(boris)) == ([], balance)
    assert [row.standing.user.username for row in Leaderboard().read().rows] == ["Boris", "Вера"]
    for path in ["/players/Boris/", *(f"/tables/{played.pk}/{page}" for page in ("", "score/", "replay/"))]:
        assert "Deleted player" in text_of(reader.get(path))
    assert reader.get(f"/tables/{played.pk}/record.json").json()["players"][0] == f"deleted-{anna.pk}"


def test_a_deleted_player_has_no_page_and_no_link_to_one(played, anna, boris):
    event = builders.planned([boris])
    reader, bearer = client_of(boris), {"Authorization": f"Bearer {issue_token(user=boris, name='Program')}"}

    for user in (anna, event.organiser):
        delete(user)
        assert reader.get(f"/players/deleted-{user.pk}/").status_code == 404
        assert reader.get(f"/api/v1/players/deleted-{user.pk}", headers=bearer).status_code == 404
    for path in ["/players/Boris/", f"/tables/{played.pk}/", f"/tournaments/{event.pk}/?tab=about"]:
        page = reader.get(path).text
        assert "Deleted player" in page
        assert "/players/deleted-" not in page


def test_deleting_leaves_tables_and_events_and_ends_every_session(connect, table, anna, boris):
    waiting, event = open_table(anna, stake=50), builders.planned([anna, boris], fee=10)
    socket, other_browser = connect(table, anna), client_of(anna)

    delete(anna)

    assert "You have logged out" in socket.farewell()
    assert other_browser.get("/accounts/").status_code == 302
    assert (fresh(table).status, fresh(table).state.leavers) == (Status.PLAYING, [0])
    assert fresh(waiting).status == Status.CANCELLED
    assert [entry.user for entry in event.entries.all()] == [boris]
    assert (ledger.balance(anna), audit.faults()) == (1000, [])


def test_an_organisers_coming_events_are_cancelled_and_refunded(boris):
    event = builders.planned([boris], fee=10)

    delete(event.organiser)

    assert (builders.fresh(event).status, ledger.balance(boris)) == ("cancelled", 1000)
    assert client_of(boris).get(event.get_absolute_url()).status_code == 200


def test_it_asks_first_and_wants_the_password(anna):
    anna.set_password(PASSWORD)
    anna.save()

    assert "not your current password" in delete(anna, password="wrong").text
    assert "This field is required" in delete(anna, password=PASSWORD, is_sure="").text
    assert "Your account is deleted." in delete(anna, password=PASSWORD).text


def test_a_guest_can_export_and_delete(guest):
    assert client_of(guest).get("/accounts/export/").json()["points"] == []

    delete(guest)

    guest.refresh_from_db()
    assert (guest.display_name, guest.is_active) == ("Deleted player", False)


@pytest.mark.parametrize("name", ["deleted-7", "Deleted_player", "Удалённый"])
def test_nobody_may_pass_for_a_deleted_player(name):
    with pytest.raises(ValidationError, match="deleted player"):
        names.validate_name(name)


# What a person has done to others as staff, and what others have done about them, is not theirs to see.
NOT_EXPORTED = {
    "accounts.Action.moderator",
    "accounts.Block.blocked",
    "accounts.Entry.author",
    "accounts.Follow.followed",
    "accounts.Notification.sender",
    "accounts.Report.player",
    "admin.LogEntry.user",
}
# These go on pointing to the nameless row, so that the books and other people's games are whole.
KEPT = {
    "scorepad.Column.user",
    "seasons.Placing.user",
    "seasons.Standing.user",
    "accounts.Account.user",
    "accounts.Action.moderator",
    "accounts.Action.player",
    "accounts.Entry.author",
    "accounts.Report.author",
    "accounts.Report.player",
    "accounts.User.successor",
    "admin.LogEntry.user",
    "ratings.Career.user",
    "ratings.Result.user",
    "ratings.Standing.user",
    "tables.Seat.user",
    "tables.Table.host",
    "tournaments.Entry.user",
    "tournaments.Notice.author",
    "tournaments.Tournament.organiser",
}


def test_every_foreign_key_to_a_user_is_exported_or_withheld_on_purpose(anna):
    with CaptureQueriesContext(connection) as queries:
        export.data_of(anna)
    asked = " ".join(query["sql"] for query in queries)

    withheld = {
        name
        for name, key in keys_to_users().items()
        if f'"{key.model._meta.db_table}"."{key.column}" = {anna.pk}' not in asked
    }
    assert withheld == NOT_EXPORTED, "Add the new key to portal/privacy/export.py."


def test_every_foreign_key_to_a_user_is_deleted_or_kept_on_purpose(played, trio, anna, boris, guest, classic):
    User.objects.filter(pk=guest.pk).update(successor=anna)
    blocking.block(owner=boris, player=anna)
    blocking.report(author=boris, player=anna, reason="other", address="here")
    Action.objects.create(kind=Action.Kind.UNMUTE, moderator=anna, player=anna, reason="A slip")
    ledger.adjust(user=boris, change=1, reason="A gift", author=anna)
    LogEntry.objects.log_actions(anna.pk, [boris], ADDITION)
    Seeker.objects.create(user=anna, preset=classic, rating=1500)
    change_preferences(user=anna, speed="fast")
    anna.setups.create(company="friends", preset=classic, seats=["me", "open"])
    anna.saved_rules.create(name="Ours", preset=classic)
    tournament = builders.started(trio)
    befriend(anna, trio[2])
    with_a_past(anna)
    begun(anna)
    with_puzzles(anna)
    open_scorepad(user=anna, players=["@Anna", "@Вера"], conventions=classic.conventions, preset=None)
    open_table(trio[2], ["me", "@Anna"])
    Tournament.objects.update(organiser=anna)
    tournament.notices.create(kind=Notice.Kind.REMOVAL, author=anna)
    assert pointing_to(anna) == keys_to_users().keys(), "Give the new key a row here."

    delete_account(user=anna)

    assert pointing_to(anna) == KEPT, "Delete the new key's rows in portal/privacy/deletion.py."
