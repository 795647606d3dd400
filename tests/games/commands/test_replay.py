"""The real `thousand replay`, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from games.commands.replay import in_words, scoresheet
from games.engine import Conventions, Game, Line, Reason, Record
from tests.games.engine.positions import after_cards, at_lead, game_at, play_out

COMMAND = Path(sys.executable).with_name("thousand")
NAMES = ("Анна", "Boris", "Vera")
WON = Record(NAMES, play_out(play_out(game_at([800, 0, 0]))))
UNFINISHED = Record(NAMES, after_cards(at_lead(game_at([880, 340, -60], barrel_failures=1)), "AS"))


@pytest.fixture
def replay(tmp_path):
    (tmp_path / "won.json").write_text(WON.dumps(), encoding="utf-8")
    (tmp_path / "unfinished.json").write_text(UNFINISHED.dumps(), encoding="utf-8")
    revoke = UNFINISHED.as_dict()
    revoke["deals"][0]["moves"].append("play AC")
    (tmp_path / "revoke.json").write_text(json.dumps(revoke))

    def run(*arguments, stdin="", **environment):
        return subprocess.run(
            [COMMAND, "replay", *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        )

    return run


def lines(finished):
    return [json.loads(line) for line in finished.stdout.splitlines()]


def test_a_file_and_standard_input_give_a_line_each_in_order(replay):
    finished = replay("won.json", "-", "--json", stdin=UNFINISHED.dumps())
    assert (finished.returncode, finished.stderr) == (0, "")
    assert lines(finished) == [
        {
            "scores": [1001, 15, 25],
            "bolts": [0, 0, 0],
            "barrel": None,
            "deal": 3,
            "hundred": 2,
            "places": [1, 3, 2],
            "sheet": [[880, 15, 25], [1001, 15, 25]],
            "turn": None,
            "legal": [],
        },
        {
            "scores": [880, 340, -60],
            "bolts": [0, 0, 0],
            "barrel": {"seat": 0, "failed": 1},
            "deal": 1,
            "hundred": 0,
            "places": None,
            "sheet": [],
            "turn": 1,
            "legal": ["play 9S", "play KS"],
        },
    ]


def test_bad_files_give_errors_and_status_1_and_the_rest_are_still_replayed(replay):
    finished = replay("--json", "revoke.json", "missing.json", "won.json")
    revoke, missing, won = lines(finished)
    assert (finished.returncode, finished.stderr) == (1, "")
    assert revoke == {"error": {"deal": 1, "move": 4, "message": "must follow spades"}}
    assert missing["error"]["message"] == "cannot read the file: No such file or directory"
    assert won["places"] == [1, 3, 2]


def test_a_file_over_5_mb_is_refused(replay, tmp_path):
    (tmp_path / "limit.json").write_bytes(WON.dumps().encode().ljust(5_000_000))
    (tmp_path / "over.json").write_bytes(WON.dumps().encode().ljust(5_000_001))
    limit, over = lines(replay("--json", "limit.json", "over.json"))
    assert limit["places"] == [1, 3, 2]
    assert over == {"error": {"deal": None, "move": None, "message": "the record is over 5 MB"}}


def test_people_get_a_scoresheet_and_errors_go_to_standard_error(replay):
    finished = replay("won.json", "revoke.json", "unfinished.json")
    rows = [" ".join(line.split()) for line in finished.stdout.splitlines()]
    assert rows[:3] == ["won.json", "Deal Анна Boris Vera", "start 800 0 0"]
    assert rows[3].startswith("1 880 15 25 Анна: contract made +100, barrel reached -20; Boris: points +13,")
    assert "Place 1 3 2" in rows
    assert "Deal 1: Boris is to move." in rows
    assert (finished.returncode, finished.stderr) == (1, "revoke.json: deal 1, move 4: must follow spades\n")


def test_no_points_are_a_zero_and_a_bolt_has_no_amount():
    lines = [Line(0, Reason.POINTS), Line(0, Reason.BOLT, strike=1), Line(0, Reason.THIRD_BOLT, -120)]
    assert list(map(in_words, lines)) == ["points +0", "bolt", "third bolt -120"]


def test_names_that_a_console_cannot_or_must_not_print_become_question_marks(replay):
    record = Record(("Анна", "\x1b[2JBoris", "Vera"), WON.game)
    finished = replay("-", stdin=record.dumps(), PYTHONIOENCODING="cp1252")
    assert finished.stdout.splitlines()[1].split() == ["Deal", "????", "?[2JBoris", "Vera"]


def test_replay_needs_no_settings_and_makes_no_data_folder(replay, tmp_path):
    home = tmp_path / "home"
    finished = replay(
        "won.json", DJANGO_SETTINGS_MODULE="no.such.module", THOUSAND_DATA=str(home / "data"), HOME=str(home)
    )
    assert (finished.returncode, finished.stderr) == (0, "")
    assert not home.exists()


@pytest.mark.parametrize("bolts", [True, False])
def test_only_a_game_with_bolts_has_a_row_for_them(bolts):
    record = Record(NAMES, Game.new(3, Conventions(bolts=bolts)))

    assert any("Bolts" in line for line in scoresheet("", record)) == bolts
