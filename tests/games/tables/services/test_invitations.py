import pytest

from accounts import ledger
from accounts.blocking import block
from core.errors import Refused
from games.bots import Level
from games.lobby.standing_by import stand_by
from games.tables import services
from games.tables.domain.clock import SLOW_CLOCKS
from games.tables.models import Status
from games.tables.models.terms import ME, OPEN, Terms
from portal.privacy.deletion import delete_account
from portal.succession import move_guest
from tests.accounts.notifications.calls import calling
from tests.games.tables.tables import age, client_of, finish, fresh, leave, open_table, race, table_of, wait

pytestmark = pytest.mark.django_db


def reserved(table):
    return [seat.username if seat.invitee_id else None for seat in fresh(table).state.seats]


def sit(table, user, **how):
    return services.take_seat(table_id=table.pk, user=user, **how)


def test_a_reserved_seat_is_its_owners_alone(anna, boris, vera, gleb):
    table = open_table(anna, [ME, "@boris", OPEN])
    sit(table, vera)

    with pytest.raises(Refused, match="no open seat"):
        sit(table, gleb)
    assert [seat.user for seat in sit(table, boris).roster] == [anna, boris, vera]
    assert (fresh(table).status, reserved(table)) == (Status.PLAYING, [None] * 3)


def test_inviting_twice_reserves_one_seat_and_holds_no_stake(anna, boris):
    table = open_table(anna, stake=100)
    for _ in range(2):
        services.invite(table_id=table.pk, user=anna, invitee=boris)

    assert reserved(table) == [None, "Boris", None]
    assert ledger.balance(boris) == 1000


@pytest.mark.parametrize(
    ("name", "terms", "why"),
    [
        ("@Nobody", {}, "No player"),
        ("@anna", {}, "yourself"),
        ("@guest-1234", {"is_rated": True}, "is a guest"),
    ],
)
def test_an_invitation_that_cannot_be_opens_no_table(anna, guest, name, terms, why):
    with pytest.raises(Refused, match=why):
        open_table(anna, [ME, name], **terms)

    assert not anna.seats.exists()


def test_only_somebody_seated_invites(anna, boris, vera):
    with pytest.raises(Refused, match="not seated"):
        services.invite(table_id=open_table(anna).pk, user=boris, invitee=vera)


def test_a_decline_is_told_to_whoever_invited(anna, boris, vera):
    table = open_table(anna)
    sit(table, boris)
    services.invite(table_id=table.pk, user=boris, invitee=vera)

    services.decline(table_id=table.pk, user_id=vera.pk)

    assert [user.notifications.filter(kind="declined").count() for user in (anna, boris)] == [0, 1]


ENDINGS = {
    "declined": lambda table, anna, boris: services.decline(table_id=table.pk, user_id=boris.pk),
    "withdrawn": lambda table, anna, boris: services.stop_waiting_for(
        table_id=table.pk, user_id=anna.pk, username="Boris"
    ),
    "expired": lambda table, anna, boris: wait(table, minutes=31),
    "blocked": lambda table, anna, boris: block(owner=boris, player=anna),
    "deleted": lambda table, anna, boris: delete_account(user=boris),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_seat_opens_when_an_invitation_ends(anna, boris, vera, ending):
    table = open_table(anna, [ME, "@Boris"])
    ENDINGS[ending](table, anna, boris)

    assert reserved(table) == [None, None]
    assert sit(table, vera).status == Status.PLAYING


def test_an_invitation_lasts_half_an_hour(anna, boris):
    assert reserved(wait(open_table(anna, [ME, "@Boris"]), minutes=29)) == [None, "Boris"]


@pytest.mark.parametrize("host_goes", ["leaves", "starts with computers"])
def test_an_invitation_to_a_table_that_is_gone_makes_no_game(anna, boris, host_goes):
    table = open_table(anna, [ME, "@Boris"])
    if host_goes == "leaves":
        leave(table, anna)
    else:
        services.fill_with_computers(table_id=table.pk, user_id=anna.pk, level=Level.EASY)

    with pytest.raises(Refused):
        sit(table, boris)
    assert not boris.invitations.exists()


def test_a_block_with_anybody_expected_stops_an_invitation_and_a_seat(anna, boris, vera):
    block(owner=vera, player=boris)
    table = open_table(anna, [ME, "@Boris", OPEN])

    with pytest.raises(Refused, match="cannot be invited"):
        services.invite(table_id=table.pk, user=anna, invitee=vera)
    with pytest.raises(Refused, match="block"):
        sit(table, vera)


def test_a_rematch_invites_those_who_stayed(trio):
    anna, boris, vera = trio
    table = table_of(trio)
    leave(table, vera)

    again = services.rematch(table_id=finish(table).pk, user=anna)

    assert reserved(again) == ["Boris", None, None]
    assert services.rematch(table_id=table.pk, user=boris).roster[0].user == boris


def test_a_guests_invitation_passes_to_their_account(anna, boris, guest):
    table = open_table(anna, [ME, OPEN, "@guest-1234"])
    move_guest(guest=guest, account=boris)

    assert reserved(table) == [None, None, "Boris"]


@pytest.mark.django_db(transaction=True)
def test_accepting_races_the_hosts_leaving_to_one_result(anna, boris):
    table = open_table(anna, [ME, "@Boris"], stake=100)

    race(lambda: sit(table, boris), lambda: leave(table, anna))

    assert fresh(table).status in (Status.CANCELLED, Status.PLAYING)
    assert ledger.balance(boris) == (900 if fresh(table).status == Status.PLAYING else 1000)
    assert reserved(table) == [None, None]


class TestReadyCheck:
    @pytest.fixture
    def full(self, anna, boris, vera):
        """Anna came through the API, and the others in browsers."""
        table = open_table(anna, stake=100)
        sit(table, boris, in_browser=True)
        return sit(table, vera, in_browser=True)

    def ready(self, table, *people):
        for user in people:
            services.say_ready(table_id=table.pk, user_id=user.pk)
        return fresh(table).status

    def free(self, table, user, name):
        services.stop_waiting_for(table_id=table.pk, user_id=user.pk, username=name)
        return [seat.user for seat in fresh(table).people]

    def test_the_first_deal_waits_for_every_browser_and_no_program(self, full, boris, vera, gleb):
        assert self.ready(full, vera, vera, gleb) == Status.WAITING
        assert not full.log.exists()
        assert self.ready(full, boris) == Status.PLAYING

    def test_asking_for_the_seat_again_answers_for_a_program_but_not_a_page(self, full, boris, vera):
        services.take_seat(table_id=full.pk, user=boris, in_browser=True)
        services.take_seat(table_id=full.pk, user=vera)
        assert fresh(full).status == Status.WAITING

        assert services.take_seat(table_id=full.pk, user=boris).status == Status.PLAYING

    def test_somebody_who_answered_long_ago_is_asked_again(self, full, boris, vera):
        self.ready(full, vera)
        age(full, minutes=5)

        assert self.ready(full, boris) == Status.WAITING
        assert self.ready(full, vera) == Status.PLAYING

    def test_an_answer_from_before_the_table_was_full_does_not_count(self, anna, boris, vera):
        table = sit(open_table(anna), boris, in_browser=True)
        self.ready(table, boris)

        assert sit(table, vera).status == Status.WAITING

    def test_the_others_may_free_the_seat_of_somebody_who_does_not_come(self, full, anna, boris, vera, gleb):
        self.ready(full, vera)
        with pytest.raises(Refused, match="only just"):
            self.free(full, vera, "Boris")
        age(full, seconds=16)
        with pytest.raises(Refused, match="not seated"):
            self.free(full, gleb, "Boris")

        assert self.free(full, anna, "Вера") == [anna, boris, vera]
        assert self.free(full, vera, "Boris") == [anna, vera]
        assert ledger.balance(boris) == 1000

    def test_a_person_alone_with_computers_is_dealt_to_at_once(self, anna):
        table = services.open_table(host=anna, seats=[ME, "easy", "easy"], terms=Terms(), in_browser=True)

        assert table.status == Status.PLAYING


def test_one_player_cannot_be_named_for_two_seats(anna, boris):
    with pytest.raises(Refused, match="one seat only"):
        open_table(anna, [ME, "@Boris", "@boris"])


def test_a_guest_does_not_bring_their_account_to_somebody_invited_whom_it_has_blocked(
    anna, boris, vera, guest
):
    table = open_table(anna, [ME, "@Boris", OPEN])
    sit(table, guest)
    block(owner=vera, player=boris)

    move_guest(guest=guest, account=vera)

    assert [seat.user for seat in fresh(table).roster] == [anna, None, None]


def test_nobody_is_called_to_a_public_table_whose_last_open_seat_is_reserved(anna, boris, vera):
    stand_by(user=vera)
    table = open_table(anna, [ME, OPEN], is_public=True)
    assert calling(vera) == ["Anna wants to play."]

    services.invite(table_id=table.pk, user=anna, invitee=boris)

    assert calling(vera) == []


def test_the_invitation_and_the_waiting_room_say_that_a_game_is_slow(anna, boris):
    table = open_table(anna, [ME, "@Boris"], clock=SLOW_CLOCKS["1d"])

    page = client_of(boris).get(table.get_absolute_url()).text

    assert calling(boris) == ["Anna invites you to a slow game."]
    assert '<span class="badge">1 day a move</span>' in page
    assert "2 players · 1 day a move · No account needed" in page


def test_a_staked_tables_preview_does_not_promise_a_seat_to_guests(anna, client):
    assert "No account needed" not in client.get(open_table(anna, stake=100).get_absolute_url()).text


def test_the_table_shows_the_new_name_of_a_guest_who_signs_up(
    anna, guest, django_capture_on_commit_callbacks
):
    table = open_table(anna)
    before = sit(table, guest).revision

    with django_capture_on_commit_callbacks(execute=True):
        client_of(guest).post("/accounts/signup/", {"username": "Gosha", "password1": "two marriages 180"})

    assert (fresh(table).revision, fresh(table).state.seats[1].username) == (before + 1, "Gosha")


def test_whoever_accepts_after_the_host_has_gone_is_told_that_the_table_is_closed(anna, boris):
    table = leave(open_table(anna, [ME, "@Boris"]), anna)

    with pytest.raises(Refused, match="called off"):
        sit(table, boris)


def test_good_news_at_a_table_is_not_shown_as_an_alarm(anna, client):
    path = open_table(anna).get_absolute_url()
    fields = {"username": "Gosha", "password1": "two marriages 180", "next": path}

    assert "connection__notice--success" in client.post("/accounts/signup/", fields, follow=True).text
