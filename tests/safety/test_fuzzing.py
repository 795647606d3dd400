"""Seeded fuzzing: no server error, and what is refused changes nothing."""

import copy
import json
import logging
import re
from dataclasses import fields

import pytest
import requests
import schemathesis
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.realtime import keepalive, throttle
from games.api import news
from games.api.v1 import api
from games.engine import CONVENTIONS, PACK, Game, InvalidRecord, Record, Verb
from games.replay.models import Upload
from tests.accounts.notifications import calls
from tests.extent import extent
from tests.games.api.programs import Program
from tests.games.tables.tables import slam, table_of
from tests.games.tournaments.builders import organiser, planned
from tests.safety.database import contents, undone

pytestmark = pytest.mark.django_db


def share_of(count):
    return extent(usual=count // 6, full=count)


def examples(count):
    return settings(max_examples=share_of(count), suppress_health_check=list(HealthCheck))


# Lone surrogates too, which JSON can spell.
texts = st.text(st.characters(), max_size=20) | st.sampled_from(["\0", "\ud800", "²", "٣", "9" * 5000])
numbers = st.integers(-10, 1100) | st.integers() | st.floats()
words = st.sampled_from([*map(str, PACK), *(verb.value for verb in Verb), "105", "-5", "1e3", "²", "\ud800"])
moves = st.lists(words, max_size=4).map(" ".join)
values = st.recursive(
    st.none() | st.booleans() | numbers | texts | moves,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)

RECORD = Record(("Anna", "Boris", "Vera"), slam(Game.new(), 0, 300)).as_dict()
RECORD["start"] = {"deal": 1, "scores": [0, 0, 0]}
KEYS = st.sampled_from([*CONVENTIONS, *(field.name for field in fields(Game.new().standing))])


@st.composite
def damaged_records(draw):
    """A good record with a part or two replaced, removed or added."""
    record = copy.deepcopy(RECORD)
    for _ in range(draw(st.integers(1, 2))):
        part = record
        while part:
            key = draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
            if not (isinstance(part[key], dict | list) and draw(st.integers(0, 4))):
                break
            part = part[key]
        if isinstance(part, dict) and (not part or draw(st.booleans())):
            part[draw(KEYS)] = draw(values)
        elif part and draw(st.integers(0, 3)):
            part[key] = draw(values)
        elif part:
            del part[key]
    return json.dumps(record).encode()


def test_the_record_that_gets_damaged_is_a_good_one():
    assert Record.loads(json.dumps(RECORD)).game.scores == (300, 0, 0)


@examples(400)
@given(damaged_records() | st.binary(max_size=30))
def test_a_record_is_refused_or_else_survives_being_written_and_read(data):
    try:
        record = Record.loads(data)
    except InvalidRecord:
        return
    assert Record.loads(record.dumps()) == record


# PostgreSQL refuses text and numbers that SQLite takes.
@pytest.mark.postgres
@examples(60)
@given(damaged_records())
def test_an_upload_is_refused_and_not_kept_or_else_can_be_replayed(data):
    with undone():
        reply = Client().post("/records/", {"file": SimpleUploadedFile("game.json", data)}, follow=True)

        assert (reply.status_code, Upload.objects.count()) in [(200, 1), (422, 0)]


messages = (
    st.fixed_dictionaries({"move": moves | values, "seq": st.just(1) | values})
    | st.dictionaries(st.sampled_from(["move", "seq", "say", "phrase", "action"]), values, max_size=3)
    | st.fixed_dictionaries({"action": st.sampled_from(["back", "continue"])})
    | values.map(json.dumps)
    | st.text(min_size=1, max_size=20)
    | st.binary(min_size=1, max_size=20)
)


@pytest.mark.postgres
def test_no_message_breaks_a_socket_and_a_refused_one_changes_nothing(
    connect, table, anna, boris, monkeypatch
):
    monkeypatch.setattr(throttle, "MESSAGE_BURST", 10**6)
    monkeypatch.setattr(keepalive, "CATCH_UP_SECONDS", 10**6)
    pages = [connect(table, boris), connect(table, anna), connect(table), connect("/ws/?lobby", anna)]
    refusals = []

    @examples(200)
    @given(st.integers(0, len(pages) - 1), messages)
    def send(page, message):
        cache.clear()
        before = contents()
        pages[page].send(message)
        if 'id="notice"' in pages[page].news():
            refusals.append(message)
            assert contents() == before

    send()

    assert len(refusals) > share_of(100)


SCHEMA = schemathesis.openapi.from_dict(json.loads(json.dumps(api.get_openapi_schema())))
OPERATIONS = {each.ok().label: each.ok() for each in SCHEMA.get_all_operations()}


@pytest.mark.parametrize("label", OPERATIONS)
def test_the_api_keeps_to_its_schema_whatever_it_is_sent(label, anna, boris, monkeypatch, caplog):
    monkeypatch.setattr(news, "LONGEST_WAIT", 0)
    program, operation = Program("Pavel"), OPERATIONS[label]
    organiser("Pavel")
    table = table_of([anna, program.user, boris])
    real = {"table_id": table.pk, "tournament_id": planned([program.user], bots=2).pk, "name": "Anna"}
    real["notification_id"] = calls.call(program.user).pk
    real["pad_id"] = program.post("/scorepads", {"players": ["A", "B", "C"]}).json()["id"]
    real["club_id"] = program.post("/clubs", {"name": "Ours"}).json()["id"]
    # The first call opens a points account, and notes the token's day.
    program.get("/me")
    before = contents()
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @examples(25)
    @given(st.one_of(modes), st.booleans())
    def call(case, exists):
        if exists:
            case.path_parameters = {name: real[name] for name in re.findall(r"{(\w+)}", operation.path)}
        request = case.as_transport_kwargs(base_url="http://testserver")
        body = request.get("data") or (json.dumps(request["json"]) if "json" in request else b"")
        with undone():
            reply = program.client.generic(
                case.method,
                request["url"],
                body,
                "application/json",
                query_params={
                    name: value for name, value in (request["params"] or {}).items() if value is not None
                },
            )
            assert reply.status_code < 500
            assert reply.status_code == 200 or contents() == before
        if reply.status_code not in (404, 405):
            assert str(reply.status_code) in operation.definition.raw["responses"]
            operation.validate_response(_as_schemathesis_reads(reply, case))

    with caplog.at_level(logging.ERROR):
        call()

    assert caplog.records == []


def _as_schemathesis_reads(reply, case):
    sent = requests.Request(case.method, f"http://testserver{case.formatted_path}").prepare()
    headers = {name: [value] for name, value in reply.headers.items()}
    return schemathesis.Response(reply.status_code, headers, reply.content, sent, elapsed=0, verify=False)
