import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engine import CONVENTIONS
from tests.games.api.programs import cause

pytestmark = pytest.mark.postgres


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"", (422, "invalid")),
        (b"null", (422, "invalid")),
        (b"[]", (422, "invalid")),
        (b"{", (400, "unreadable")),
        (b"\xff\xfe\xfd", (400, "unreadable")),
        (b"[" * 8000 + b"]" * 8000, (400, "unreadable")),
        (b'{"seq": ' + b"9" * 5000 + b"}", (400, "unreadable")),
        (b'{"seq": NaN, "move": "pass"}', (422, "invalid")),
        (rb'{"seq": 1, "move": "pass\u0000"}', (422, "invalid")),
        (rb'{"\ud800": 1}', (422, "invalid")),
        (b" " * 20_000, (413, "too_large")),
        (b" " * 3_000_000, (413, "too_large")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_is_refused(boris, table, body, expected):
    assert cause(boris.post(f"{table}/moves", body)) == cause(boris.post("/tables", body)) == expected


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(exclude_categories=())),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(list(CONVENTIONS)) | st.text(), inner),
    max_leaves=4,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["seats", "conventions", "stake", "rated", "preset", "clock", "public"]), VALUES)
def test_no_value_breaks_the_server(anna, field, value):
    assert anna.post("/tables", json.dumps({"seats": ["me", "open"], field: value})).status_code < 500


@pytest.mark.parametrize(
    "path",
    ["/", "/docs", "/me/", "/players/nobody", "/players/%00", "/tables/%ED%A0%80", "/tables/a b?after=1"],
)
def test_what_is_not_there_is_a_404_in_json(anna, path):
    assert cause(anna.get(path)) == (404, "not_found")


def test_a_bad_query_is_refused(anna, table):
    assert anna.get(f"{table}?after=soon").json()["fields"] == {"after": "It must be a whole number."}
    assert cause(anna.get(f"{table}?after={'9' * 5000}")) == (422, "invalid")
    assert cause(anna.get(f"{table}?{'a=1&' * 1001}")) == (400, "unreadable")


def test_a_wrong_method_is_told_the_right_one(anna):
    reply = anna.post("/me")
    assert (*cause(reply), reply["Allow"]) == (405, "method_not_allowed", "GET")


def test_errors_are_in_the_language_asked_for(boris, table):
    def message(path, body):
        return boris.post(path, body, **{"Accept-Language": "ru"}).json()["message"]

    assert message(f"{table}/moves", {"move": "pass"}) == "seq: Обязательное поле."
    assert message("/tables", {"seats": [], "conventions": {"x": 1}}).endswith("Такой договорённости нет.")


def test_the_schema_is_public_and_gives_every_error_the_one_shape(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    shapes = {
        reply["content"]["application/json"]["schema"]["$ref"]
        for methods in paths.values()
        for route in methods.values()
        for status, reply in route["responses"].items()
        if int(status) >= 400
    }
    assert shapes == {"#/components/schemas/Error"}
