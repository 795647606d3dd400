from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from accounts import blocking, sanctions
from accounts.models import Block, Report, User
from accounts.preferences.services import change_preferences
from accounts.terms import FOR_GOOD
from games.lobby.models import Seeker
from games.scorepad.services import open_scorepad
from games.tables import services as tables
from games.tables.domain.chat import PHRASES
from games.tables.models import Status
from games.tournaments import services as tournaments
from games.tournaments.models import Notice, Tournament
from portal import succession
from ratings.models import Career, Game, Standing
from ratings.rebuilding import rebuild
from tests.accounts.notifications.calls import befriend
from tests.accounts.visitors import PASSWORD, log_in, logged_in
from tests.games.daily.days import begun
from tests.games.puzzles.puzzles import with_puzzles
from tests.games.seasons.builders import with_a_past
from tests.games.tables.tables import client_of, finish, fresh, move, open_table, person, table_of
from tests.games.tournaments import builders

# Only an account has these, or they are the guest's own record of where they went.
NOT_A_GUESTS = {
    "account.EmailAddress.user",
    "accounts.Account.user",
    "accounts.Action.moderator",
    "accounts.Entry.author",
    "accounts.User.successor",
    "admin.LogEntry.user",
    "api.Token.user",
    "ratings.Standing.user",
}


@pytest.fixture
def owner(db):
    return person("Женя", password=PASSWORD)


def arrive(guest):
    log_in(client := client_of(guest), "Женя")
    return logged_in(client)


def keys_to_users():
    fields = (field for model in apps.get_models() for field in model._meta.concrete_fields)
    return {str(field): field for field in fields if field.related_model is User}


def pointing_to(user):
    return {name for name, key in keys_to_users().items() if key.model.objects.filter(**{key.name: user})}


def careers():
    figures = ["user", "pool", "mu", "rated_games", "games", "wins", "deals", "contracts"]
    return sorted(Career.objects.values_list(*figures))


def test_every_key_to_a_guest_moves_to_the_account(guest, owner, anna, boris, classic):
    finish(table_of([guest, anna, boris]))
    with_a_past(guest)
    begun(guest)
    with_puzzles(guest)
    live = table_of([guest, anna, boris])
    tables.say(table_id=live.pk, user_id=guest.pk, phrase=next(iter(PHRASES)))
    open_table(person("Host"), ["me", f"@{guest.username}"])
    Seeker.objects.create(user=guest, preset=classic, rating=1500)
    change_preferences(user=guest, speed="fast")
    guest.setups.create(company="friends", preset=classic, seats=["me", "open"])
    guest.saved_rules.create(name="Ours", preset=classic)
    event = builders.planned([guest], is_rated=False)
    Tournament.objects.update(organiser=guest)
    event.notices.create(kind=Notice.Kind.ANNOUNCEMENT, author=guest)
    for one, other in [(guest, anna), (boris, guest)]:
        blocking.block(owner=one, player=other)
        blocking.report(author=one, player=other, reason="abuse", address="here")
    sanctions.set_mute(moderator=anna, player=guest, until=FOR_GOOD, reason="Spam")
    open_scorepad(user=guest, players=["A", "B"], conventions=classic.conventions, preset=None)
    befriend(guest, person("Friend"))
    held = pointing_to(guest)
    assert held == keys_to_users().keys() - NOT_A_GUESTS, "Move the new key in portal/succession.py."

    assert arrive(guest).is_muted
    assert pointing_to(guest) == set()
    assert pointing_to(owner) >= held - {"lobby.Seeker.user", "accounts.PushSubscription.user"}


@pytest.mark.parametrize(
    ("page", "field"), [("/accounts/login/", "login"), ("/admin/login/", "username")], ids=["site", "admin"]
)
def test_the_account_plays_on_in_the_guests_seat(guest, owner, anna, boris, page, field):
    User.objects.filter(pk=owner.pk).update(is_staff=True)
    table = table_of([anna, guest, boris])
    client_of(guest).post(page, {field: "Женя", "password": PASSWORD})

    assert fresh(table).seat_of(owner.pk).index == table.game.turn == 1
    assert fresh(table).revision > table.revision
    assert move(table).seq == table.seq + 1


def test_a_wrong_password_moves_nothing(guest, owner):
    table = open_table(guest)
    log_in(client_of(guest), "Женя", "guess")

    assert fresh(table).seat_of(guest.pk)


def test_games_add_to_the_statistics_and_no_rebuild_counts_them(guest, owner, anna, boris):
    finish(table_of([owner, anna, boris]), winner=1)
    finish(table_of([guest, anna, boris]), winner=0)
    finish(table_of([guest, owner, boris]), winner=0)
    arrive(guest)
    moved = careers()

    assert owner.careers.values_list("games", "wins", "rated_games").get() == (3, 1, 0)
    assert guest.careers.values_list("games", "wins").get() == (1, 1)
    rebuild()
    assert careers() == moved
    assert Game.objects.filter(is_counted=True).count() == 1
    assert Standing.objects.get(user=owner, period="all").games == 1


def test_at_a_table_with_the_account_the_guest_gets_up_or_is_played_for(guest, owner, anna):
    waiting = open_table(guest, ["me", "open", "open", "open"])
    for user in [anna, owner]:
        tables.take_seat(table_id=waiting.pk, user=user)
    playing = table_of([guest, owner, anna])
    arrive(guest)

    assert [seat.user for seat in fresh(waiting).roster] == [None, anna, owner, None]
    assert fresh(waiting).host == owner
    assert [seat.user for seat in fresh(playing).people] == [owner, anna]
    assert fresh(playing).roster[0].state.is_automatic


def test_a_block_keeps_the_account_from_a_waiting_table_but_ends_no_game(guest, owner, anna, boris):
    tables.take_seat(table_id=(waiting := open_table(anna)).pk, user=guest)
    playing = table_of([guest, anna, boris])
    blocking.block(owner=anna, player=owner)
    arrive(guest)

    assert [seat.user for seat in fresh(waiting).people] == [anna]
    assert fresh(playing).seat_of(owner.pk)


def test_a_tournament_seat_moves_with_its_entry(guest, owner, anna, boris):
    event = builders.started([guest, anna, boris], is_rated=False)
    arrive(guest)

    assert builders.match_of(event, owner).table.seat_of(owner.pk)


def test_two_entries_in_a_coming_tournament_become_one(guest, owner):
    event = builders.planned([guest, owner], is_rated=False)
    event.entries.filter(user=guest).update(is_checked_in=True)
    arrive(guest)

    assert list(event.entries.values_list("user", "is_checked_in")) == [(owner.pk, True)]


def test_nobody_plays_twice_in_a_running_tournament(guest, owner, people):
    event = builders.started([guest, owner, *people], is_rated=False)
    arrive(guest)

    assert builders.entry_of(event, guest).has_withdrawn
    assert builders.entry_of(event, owner).is_playing
    assert owner.seats.count() == 1
    assert guest.seats.get().left_at


def test_a_guests_game_goes_on_where_the_account_has_only_entered(guest, owner, anna, boris):
    event = builders.started([guest, anna, boris], is_rated=False)
    tournaments.join(tournament_id=event.pk, user=owner)
    arrive(guest)

    assert event.entries.count() == 3
    assert builders.match_of(event, owner).table.seat_of(owner.pk)


def test_nobody_ends_up_blocking_or_reporting_themselves_or_muted_for_less(guest, owner, anna):
    for one, other in [(guest, owner), (guest, anna), (owner, anna)]:
        blocking.block(owner=one, player=other)
        blocking.report(author=one, player=other, reason="abuse", address="here")
    User.objects.filter(pk=owner.pk).update(muted_until=FOR_GOOD)
    User.objects.filter(pk=guest.pk).update(muted_until=timezone.now() + timedelta(hours=1))

    assert arrive(guest).muted_until == FOR_GOOD
    assert list(Block.objects.values_list("owner", "blocked")) == [(owner.pk, anna.pk)]
    assert Report.objects.count() == 3


def test_nobody_waits_for_a_guest_whose_account_is_banned(guest, owner, anna, boris):
    table = table_of([guest, anna, boris])
    User.objects.filter(pk=owner.pk).update(banned_until=FOR_GOOD)
    arrive(guest)

    assert (fresh(table).status, fresh(table).state.leavers) == (Status.PLAYING, [0])


def test_a_move_that_was_cut_short_is_finished_later(guest, owner, monkeypatch):
    table = open_table(guest)
    with monkeypatch.context() as patch:
        patch.setattr(succession, "move_seats", lambda **arguments: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            arrive(guest)

    succession.finish_interrupted_moves()

    assert fresh(table).host == fresh(table).roster[0].user == owner
