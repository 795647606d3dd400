import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from games.engine import Game, Layout, Standing
from games.replay import uploads
from games.replay.models import Upload
from games.replay.models.uploads import KEPT_FOR
from tests.games.replay.games import record_of
from tests.games.tables.tables import dealt_for, slam

pytestmark = pytest.mark.django_db

GAME = slam(slam(Game.new(), 0, 300), 1, 200)


def upload(client, record, **headers):
    data = record if isinstance(record, bytes) else json.dumps(record).encode()
    return client.post("/records/", {"file": SimpleUploadedFile("game.json", data)}, headers=headers)


def complaint(response):
    assert response.status_code == 422
    return response.context["form"].non_field_errors()[0]


def with_a_revoke():
    record = record_of(GAME)
    record["deals"][1]["moves"][5] = "play AC"
    return record


def test_a_file_and_a_pasted_record_open_the_same_replay(client):
    address = upload(client, record_of(GAME)).url
    assert client.post("/records/", {"text": json.dumps(record_of(GAME), indent=2)}).url == address
    assert "Boris makes 200" in client.get(address).text
    assert client.get(address.replace("replay/", "record.json")).json() == record_of(GAME)


def test_an_unfinished_deal_can_be_stepped_through(client):
    address = upload(client, record_of(dealt_for(Game.new(), 0).apply("pass"))).url
    assert "Boris passes." in client.get(address, {"move": 9}).text


def test_a_bad_record_gets_the_engines_message_and_stays_in_the_form(client):
    text = json.dumps(with_a_revoke())
    response = client.post("/records/", {"text": text})
    assert complaint(response) == "The record cannot be read at deal 2, move 6: must follow hearts"
    assert response.context["form"]["text"].value() == text
    assert not Upload.objects.exists()


def test_an_illegal_move_is_explained_in_russian(client):
    assert "ход 6: Нужно ходить в масть" in complaint(upload(client, with_a_revoke(), accept_language="ru"))


def with_first_deal(**changes):
    record = record_of(GAME)
    record["deals"][0] |= changes
    return record


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (b'{\n "format" 1', "JSON в строке 2, столбце 11"),
        (b"\x89PNG\xff", "не в кодировке UTF-8"),
        (b"", "В записи нужны"),
        (record_of(GAME) | {"players": ["Anna"]}, "В записи нужны"),
        (record_of(GAME) | {"conventions": {"rounding": 7}}, "В «conventions»"),
        (record_of(GAME) | {"start": {"hundred": 9}}, "в «start»"),
        (with_first_deal(talon="QD AS XX"), "Карта записана"),
        (with_first_deal(talon="QD AS AH"), "целую колоду"),
        (with_first_deal(talon=None), "В коне нужны"),
        (with_first_deal(moves=["dance"]), "ход 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_fault_is_explained_in_russian(client, record, cause):
    said = complaint(upload(client, record, accept_language="ru"))
    assert cause in said
    assert not re.search("[a-z]{2,} [a-z]{2,}", said)


def test_a_pasted_record_of_nearly_the_largest_body_is_told_its_limit(client):
    assert complaint(client.post("/records/", {"text": "x" * 3_000_000})) == "The record is over 500 KB."


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the record is empty"),
        (b"\x89PNG\xff", "not in UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (record_of(Game.new()), "has no deals"),
        (b" " * 500_001, "over 500 KB"),
    ],
    ids=["empty", "binary", "deep", "no deals", "large"],
)
def test_what_is_no_game_is_refused_with_the_cause(client, data, message):
    assert message in complaint(upload(client, data))


def test_the_form_needs_exactly_one_record(client):
    assert complaint(client.post("/records/")) == "Choose a file, or paste a record."
    both = {"text": "{}", "file": SimpleUploadedFile("game.json", b"{}")}
    assert "not both" in complaint(client.post("/records/", both))


def test_a_game_of_200_deals_fits_even_when_indented(client):
    game = Game.new()
    while not game.ending:
        # Each seat makes a slam for 100, and later concedes as much again.
        seat = game.standing.hundred
        if game.scores[seat] <= 0:
            game = slam(game, seat, 300)
        else:
            game = slam(game, seat, 100, moves_short=25).apply("contract 300")
            while game.in_play:
                game = game.apply(
                    min((move for move in game.legal_moves if move.cards), key=lambda m: m.card.points)
                )
    assert len(game.sheet) == 200
    address = upload(client, json.dumps(record_of(game), indent=4).encode()).url
    assert client.get(address, {"deal": 200}).context["board"].at == (200, 0)


def test_endless_redeals_are_refused(client):
    hands, talon = ["9S 9C 9D 9H JS JC JD", "QS KS TS AS QC KC TC", "QD KD TD AD QH KH TH"], "JH AC AH"
    game = Game.resume(Standing.opening(3)).deal(Layout.parse(hands, talon))
    record = record_of(game)
    record["deals"] = [record["deals"][0] | {"moves": ["pass", "pass", "give AC AH", "redeal"]}] * 401
    assert "over 400 deals" in complaint(upload(client, record))


def test_names_stay_short_printable_text(client):
    address = upload(client, record_of(GAME, ["<b>x</b>" * 9, "a\x00\ud800\nb", " "])).url
    response = client.get(address)
    assert "<b>x" not in response.text
    assert [player.label for player in response.context["past"].players] == [
        ("<b>x</b>" * 4)[:30],
        "a?? b",
        "#3",
    ]


def test_an_address_may_upload_sixty_records_an_hour(client):
    statuses = [upload(client, b"{").status_code for _each in range(61)]
    assert statuses == [422] * 60 + [429]


def test_a_full_shelf_takes_no_new_record(client, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_KEPT", 1)
    upload(client, record_of(GAME))
    assert "no room" in complaint(upload(client, record_of(GAME, "XYZ")))
    assert upload(client, record_of(GAME)).status_code == 302


def test_a_record_is_gone_after_a_week(client):
    old = upload(client, record_of(GAME)).url
    Upload.objects.update(uploaded_at=F("uploaded_at") - KEPT_FOR)
    new = upload(client, record_of(GAME, "XYZ")).url
    assert client.get(old).status_code == 404
    uploads.forget_expired()
    assert [each.get_absolute_url() for each in Upload.objects.all()] == [new]
