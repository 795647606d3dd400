"""A small club in mid-evening: what a release keeps as its data. `tests.releases.keep` runs `stage`."""

from datetime import UTC, datetime, timedelta
from itertools import count
from unittest.mock import patch

from django.db import DEFAULT_DB_ALIAS
from django.test import Client

from accounts import blocking, ledger, sanctions
from accounts import services as accounts
from accounts.terms import FOR_GOOD
from games.api.models import digest_of
from games.tables import services as tables
from games.tournaments.defaults import add_daily_tournament
from games.tournaments.models import Format, Tournament
from tests.games.tables.tables import fresh, move, person, table_of, wait
from tests.games.tournaments import builders
from tests.releases.players import NAMES, PASSWORD, reckless_move, token_of

_ticks = count()


class LongAgo(datetime):
    """A clock that is behind every machine's, so that the data is old wherever it is loaded."""

    @classmethod
    def now(cls, tz=None):
        return datetime(2024, 1, 10, 12, tzinfo=UTC) + timedelta(milliseconds=next(_ticks))


def stage():
    """Fills the database, and gives what the portal then tells Anna at a few addresses."""
    with patch("django.utils.timezone.datetime", LongAgo):
        tables.note_health()
        Tournament.objects.all().delete()  # migrating planned the daily event by the real clock
        add_daily_tournament(using=DEFAULT_DB_ALIAS)
        people = [_register(name) for name in NAMES]
        finished, unfinished = _staked_game(people), _staked_game(people, until_score=-580)
        tables.say(table_id=unfinished.pk, user_id=people[2].pk, text="Удачи!")
        _moderate(people[0])
        event = _event_in_its_second_round(people)
        among_friends = _club_with_a_scorepad()
        tables.note_health()
        return _answers(
            *among_friends,
            "/api/v1/me",
            "/api/v1/players/Boris",
            "/api/v1/leaderboard",
            f"/api/v1/tables/{unfinished.pk}",
            f"/api/v1/tournaments/{event.pk}",
            f"/tables/{finished.pk}/record.json",
        )


def _register(name):
    user = accounts.register(name=name, email="", password=PASSWORD)
    user.tokens.create(name="Laptop", digest=digest_of(token_of(name)))
    return user


def _staked_game(people, until_score=-1000):
    table = table_of(people, {"jump_bids": True}, stake=100, is_rated=True, is_public=True)
    while not table.finished_at:
        deal = table.game.in_play
        if deal is None:
            table = wait(table, seconds=10)
        elif table.game.scores[0] <= until_score and deal.tricks:
            break
        else:
            table = move(table, reckless_move(list(map(str, table.game.legal_moves)), deal.turn))
    return fresh(table)


def _moderate(reporter):
    admin, pest = person("Admin", is_superuser=True), person("guest-1234", is_guest=True)
    ledger.adjust(user=reporter, change=50, reason="A bug found", author=admin)
    blocking.block(owner=reporter, player=pest)
    blocking.report(author=reporter, player=pest, reason="abuse", address="")
    sanctions.set_ban(moderator=admin, player=pest, until=FOR_GOOD, reason="Spam")


def _event_in_its_second_round(people):
    event = builders.started(people, bots=3, format=Format.DUPLICATE, rounds=3, fee=10)
    event = builders.wait(builders.play_round(event), minutes=1)
    for match in builders.matches(event):
        builders.arrive(match)
    return event


def _club_with_a_scorepad():
    def post(path, by=NAMES[0], **body):
        reply = _client(by).post(f"/api/v1{path}", body, content_type="application/json")
        assert reply.status_code == 200, reply.text
        return reply.json()

    club = post("/clubs", name="Piątek")
    post(f"/clubs/{club['id']}/join", NAMES[1], invite=club["invite"])
    pad = post("/scorepads", players=[f"@{NAMES[0]}", f"@{NAMES[1]}", "Дід Іван"], club=club["id"])
    post(f"/scorepads/{pad['id']}/deals", deal=1, declarer=0, contract=120, points=[131, 49, 0], no_trick=[2])
    post("/me/preferences", speed="fast")
    return [f"/api/v1/scorepads/{pad['id']}", "/api/v1/me/preferences"]


def _client(name):
    return Client(headers={"Host": "localhost", "Authorization": f"Bearer {token_of(name)}"})


def _answers(*paths):
    client = _client(NAMES[0])
    answers = {path: client.get(path).json() for path in paths}
    for answer in answers.values():
        answer.pop("turn_ends_at", None)  # it moves on by the time for which the portal was down
    return answers
