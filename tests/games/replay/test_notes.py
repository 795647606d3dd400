"""What a record holds beside the game: its shuffle proof, and the moves that a computer made for a person."""

import pytest

from games.bots.review import Mark, Review
from games.engine import Move, Shuffle
from games.replay.archive import PastGame
from games.replay.findings import Findings
from games.tables import services
from games.tables.models import LogEntry
from tests.games.replay.games import record_of, shuffled_game
from tests.games.replay.test_uploads import upload
from tests.games.tables.tables import fresh, leave, move, play_out, table_of, wait

pytestmark = pytest.mark.django_db

SHUFFLE = Shuffle("a secret", ("one", "", "three"))
PROOF = {"commitment": SHUFFLE.commitment, "words": ["one", "", "three"], "secret": "a secret"}
RECORD = record_of(shuffled_game(SHUFFLE, deals=2))


@pytest.mark.parametrize(
    ("shuffle", "finding"),
    [
        (PROOF, "sound"),
        (PROOF | {"commitment": SHUFFLE.commitment.upper(), "more": 1}, "sound"),
        (PROOF | {"secret": "another"}, "other-secret"),
        (PROOF | {"secret": "another", "commitment": Shuffle("another").commitment}, "other-cards"),
        (PROOF | {"words": ["two", "", "three"]}, "other-cards"),
        (PROOF | {"secret": None}, "too-early"),
        (PROOF | {"words": ["one"]}, "unreadable"),
        (PROOF | {"secret": "\ud800\0"}, "unreadable"),
        (PROOF | {"secret": "x" * 201}, "unreadable"),
        ([1], "unreadable"),
        (None, "absent"),
    ],
)
def test_an_upload_opens_with_the_verdict_on_its_proof(client, shuffle, finding):
    address = upload(client, RECORD | {"shuffle": shuffle}).url

    assert f'data-finding="{finding}"' in client.get(address).text
    assert ('id="sound"' in client.get(address.replace("replay", "shuffles")).text) == (finding == "sound")


def test_an_upload_keeps_its_notes_and_a_changed_copy_has_another_address(client):
    record = RECORD | {"shuffle": PROOF, "leavers": [1], "stand_ins": [[1, 2]]}
    address = upload(client, record).url

    assert client.get(address.replace("replay/", "record.json")).json() == record
    assert upload(client, record | {"shuffle": PROOF | {"secret": "another"}}).url != address


def test_notes_that_name_no_seat_or_move_are_dropped(client):
    notes = {"leavers": [7, "0", True, 2], "stand_ins": [[1, 1], [9, 1], [1, 999], [[], 1], [1], 5, [0, 0]]}
    kept = client.get(upload(client, RECORD | notes).url.replace("replay/", "record.json")).json()

    assert (kept["leavers"], kept["stand_ins"]) == ([2], [[1, 1]])


def test_the_record_marks_the_moves_made_while_a_person_was_away(client, trio, boris):
    table = table_of(trio, {"deal_limit": 1})
    wait(table, seconds=150)
    services.come_back(table_id=table.pk, user_id=boris.pk)
    play_out(table)

    assert client.get(f"/tables/{table.pk}/record.json").json()["stand_ins"] == [[1, 1]]


def test_a_stored_review_of_an_unmarked_log_leaves_out_what_came_after_leaving(trio, boris):
    table = play_out(leave(move(table_of(trio, {"deal_limit": 1}), "pass"), boris))
    LogEntry.objects.update(is_stand_in=False)
    past = PastGame.of(fresh(table))
    his = [index for index, turn in enumerate(past.game.deals[0].history) if turn.seat == 1]
    marks = [
        Mark(deal=0, move=index, played=Move.parse("pass"), better=Move.parse("bid 105"), lost=9)
        for index in his
    ]

    findings = Findings(past, 1, Review(decisions=len(his), marks=tuple(marks), skill=0, luck=0))

    assert [mistake.mark.move for mistake in findings.mistakes] == [0]
    assert findings.stand_in_moves == len(his) - 1 > 0
