import pytest

from games.tournaments.models import Tournament
from tests.games.api.programs import Program, cause
from tests.games.tournaments.builders import organiser, play_out

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    program = Program("host")
    organiser("host")
    return program


def create(host, **body):
    return f"/tournaments/{host.post('/tournaments', {'name': 'Cup', **body}).json()['id']}"


def test_an_event_of_computer_players_reports_its_rounds_and_standings(host, settings):
    settings.THOUSAND_PACE = 0
    path = create(host, rounds=2, deals=1, bots=10)
    assert host.post(f"{path}/start").json()["finished"] is False
    play_out(Tournament.objects.get(name="Cup"))

    event = host.get(path).json()
    names = sorted(line["name"] for line in event["standings"])
    assert (event["finished"], len(set(names))) == (True, 10)
    assert {line["bot"] for line in event["standings"]} == {"medium"}
    assert [line["rank"] for line in event["standings"]] == list(range(1, 11))
    assert [list(map(len, tables)) for tables in event["rounds"]] == [[3, 3, 4]] * 2
    assert [sorted(name for table in tables for name in table) for tables in event["rounds"]] == [names] * 2


def test_a_program_finds_an_event_enters_it_and_finds_its_table(host):
    anna, path = Program("anna"), create(host, bots=3, format="duplicate", level="easy", fee=10)
    assert "Cup" in [event["name"] for event in anna.get("/tournaments").json()]
    assert anna.post(f"{path}/join").json()["entered"] is True
    assert host.post(f"{path}/start").json()["table"] is None

    table = anna.get(f"/tables/{anna.get(path).json()['table']}").json()
    assert len(table["hand"]) == 7
    event = anna.post(f"{path}/withdraw").json()
    assert (event["entered"], event["table"]) == (False, None)


def test_refusals_name_their_cause(host):
    anna, path = Program("anna"), create(host, bots=2)

    assert cause(anna.post("/tournaments", {"name": "Mine"})) == (403, "forbidden")
    assert cause(anna.post(f"{path}/start")) == (403, "forbidden")
    assert cause(host.post(f"{path}/start")) == (409, "refused")
    assert cause(anna.post(f"{path}/withdraw")) == (409, "refused")
    assert cause(anna.post("/tournaments/nothing/join")) == (404, "not_found")


@pytest.mark.parametrize(
    "fault", [{"name": " "}, {"rounds": 0}, {"deals": "6"}, {"bots": 1001}, {"format": "league"}]
)
def test_a_bad_plan_names_its_field(host, fault):
    reply = host.post("/tournaments", {"name": "Cup", **fault})
    assert (cause(reply), list(reply.json()["fields"])) == ((422, "invalid"), list(fault))


def test_names_are_the_same_in_every_language(host):
    path = f"/tournaments/{host.post('/tournaments', {'name': 'Cup', 'bots': 3}).json()['id']}"
    host.post(f"{path}/start")

    event = host.get(path, accept_language="ru").json()
    [[table_id]] = event["tables"]
    table = host.get(f"/tables/{table_id}", accept_language="ru").json()
    record = host.client.get(f"/tables/{table_id}/record.json", headers={"accept-language": "ru"}).json()

    assert sorted(event["rounds"][0][0]) == ["Bot Bear", "Bot Fox", "Bot Wolf"]
    assert [each["name"] for each in table["players"]] == record["players"] == event["rounds"][0][0]
