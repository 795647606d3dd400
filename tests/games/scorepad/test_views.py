import pytest
from django.test import Client

from games.engine import Conventions
from games.engine.scoring import DealResult
from games.scorepad import services
from games.scorepad.models import Scorepad
from games.tables.models import Preset
from tests.games.tables.tables import client_of, race
from tests.sockets import text_of

pytestmark = pytest.mark.django_db

# Anna makes 120 with 71 in cards and the clubs. Vera has no trick.
USUAL = {
    "deal": 1,
    "declarer": 0,
    "contract": 120,
    "cards_1": 49,
    "cards_2": 0,
    "marriage_clubs": 0,
    "ended_by": "play",
}


def pad_of(user, players=("Anna", "Boris", "Vera"), **conventions):
    return services.open_scorepad(
        user=user, players=players, conventions=Conventions(**conventions), preset=None
    )


def enter(client, pad, **fields):
    values = {name: value for name, value in (USUAL | fields).items() if value is not None}
    return client.post(f"/scorepad/{pad.pk}/deals/", values)


def sheet_of(pad):
    return Scorepad.objects.get(pk=pad.pk).sheet


@pytest.fixture
def pad(anna):
    return pad_of(anna)


@pytest.fixture
def phone(anna):
    return client_of(anna)


def test_a_stranger_keeps_a_score_with_names_and_a_preset(client):
    form = {
        "player_1": " Дядя  Ваня",
        "player_2": "<b>",
        "player_4": "O'Neil",
        "preset": Preset.objects.get(name="Polish").pk,
    }

    page = client.post("/scorepad/", form, follow=True)

    assert "Deal 1: Дядя Ваня opens at 100." in text_of(page)
    assert "&lt;b&gt;" in page.text
    assert enter(client, Scorepad.objects.get()).status_code == 200
    assert Scorepad.objects.get().sheet.standing.scores == (120, 50, 0)


@pytest.mark.parametrize(
    ("players", "why"),
    [(["Аня", "АНЯ"], "same name"), (["A", "@nobody"], "Leave the @ out"), (["A", "x" * 21], "1 to 20")],
)
def test_names_that_will_not_do_are_explained_and_kept_in_the_form(client, classic, players, why):
    page = client.post("/scorepad/", {"player_1": players[0], "player_2": players[1], "preset": classic.pk})

    assert why in page.text
    assert f'value="{players[1]}"' in page.text


def test_the_last_players_cards_are_worked_out_and_every_line_is_explained(phone, pad):
    text = text_of(enter(phone, pad))

    assert "Contract made, with 131" in text
    assert "Bolt 1 of 3" in text
    assert "Deal 2: Boris opens at 100." in text


def test_a_trick_with_no_points_is_no_bolt(phone, pad):
    enter(phone, pad, empty_trick_2="on")

    assert sheet_of(pad).standing.bolts == (0, 0, 0)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"cards_0": 70}, "come to 119, but the pack holds 120"),
        ({"cards_1": 149}, "Leave the marriages out"),
        ({"cards_1": 1}, "none of them is worth 1"),
        ({"cards_2": None}, "Enter the points"),
        ({"marriage_spades": 2}, "Vera cannot have 40 without taking a trick"),
        ({"contract": 121}, "in steps of 5"),
        ({"declarer": None}, "Choose the declarer"),
        ({"declarer": 7}, "Choose the declarer"),
        ({"ended_by": "forfeit"}, "no barrel attempt"),
        ({"dark": "on"}, "can be dark"),
        ({"deal": 3}, "The next deal is number 1"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(phone, pad, fields, why):
    response = enter(phone, pad, **fields)

    assert (response.status_code, sheet_of(pad).deals) == (422, ())
    assert why in response.text


def test_two_phones_make_one_deal_even_if_the_second_has_moved_on(phone, pad):
    assert [enter(phone, pad).status_code for _ in range(2)] == [200, 200]
    assert "entered deal 1 differently" in enter(phone, pad, cards_1=50).text
    assert "the same as deal 1" in enter(phone, pad, deal=2).text
    assert len(sheet_of(pad).deals) == 1


@pytest.mark.django_db(transaction=True)
def test_two_racing_entries_make_one(anna, pad):
    def entering(points):
        return lambda: services.enter_deal(
            pad_id=pad.pk, user_id=anna.pk, number=1, result=DealResult(0, 100, points)
        )

    results = race(entering((100, 10, 10)), entering((110, 5, 5)))

    assert sorted(type(each).__name__ for each in results) == ["Refused", "Scorepad"]


def test_a_correction_carries_on_and_a_stale_one_changes_nothing(phone, pad):
    for deal in (1, 2, 3):
        enter(phone, pad, deal=deal, cards_1=46 + deal)
    assert sheet_of(pad).standing.scores == (360, 145, -120)

    enter(phone, pad, replaces=1, cards_2=10, cards_1=39)

    assert (sheet_of(pad).standing.scores, sheet_of(pad).standing.bolts) == ((360, 140, 10), (0, 0, 2))
    assert enter(phone, pad, replaces=1).status_code == 422


def test_a_correction_that_moves_the_barrel_marks_the_deals_that_no_longer_fit(phone, pad):
    big = {"contract": 300, "marriage_hearts": 0, "marriage_diamonds": 0, "cards_2": 10}
    for deal, contract in enumerate([300, 300, 100], 1):
        enter(phone, pad, **big | {"deal": deal, "contract": contract, "cards_1": 10 + deal})
    enter(phone, pad, deal=4, declarer=1, contract=100, cards_1=100, cards_2=10)

    page = enter(phone, pad, **big, deal=3, replaces=3, cards_1=20)

    assert "In this deal Anna has to play 121." in page.text
    assert len(sheet_of(pad).deals) == 4


def test_undoing_twice_removes_one_deal_and_a_stopped_game_has_places(phone, pad):
    enter(phone, pad)
    enter(phone, pad, deal=2, cards_1=30)
    for _ in range(2):
        phone.post(f"/scorepad/{pad.pk}/undo/", {"version": 2})
    phone.post(f"/scorepad/{pad.pk}/stop/")

    assert list(pad.columns.values_list("score", "place")) == [(120, 1), (50, 2), (0, 3)]
    assert "The game is over" in enter(phone, pad, deal=2, cards_1=20).text
    phone.post(f"/scorepad/{pad.pk}/stop/", {"go_on": ""})
    assert set(pad.columns.values_list("place", flat=True)) == {None}


def test_another_game_has_the_next_dealer(phone, anna):
    pad = pad_of(anna, ["@boris", "Mum", "Dad"], golden=True)

    again = Scorepad.objects.get(pk=phone.post(f"/scorepad/{pad.pk}/again/").url.split("/")[-2])

    assert (again.names, again.conventions) == (["Mum", "Dad", "Boris"], pad.conventions)


def test_a_watcher_is_told_at_once_and_can_write_only_with_the_key(connect, phone, pad):
    socket, watcher = connect(f"/ws/?scorepad={pad.pk}"), Client()
    enter(phone, pad)

    assert "data-corrects" not in socket.until("Contract made")[-1]
    assert pad.key not in watcher.get(pad.get_absolute_url()).text
    watcher.post(f"/scorepad/{pad.pk}/keep/", {"key": "a guess"})
    assert "Only those who keep" in enter(watcher, pad, deal=2, cards_1=20).text
    watcher.post(f"/scorepad/{pad.pk}/keep/", {"key": pad.key})
    assert enter(watcher, pad, deal=2, cards_1=20).status_code == 200
