"""The real `thousand verify`, and the program in docs/shuffles.md."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.engine import Shuffle, Standing
from portal.cli import main
from tests.games.replay.games import record_of, shuffled_game

SHUFFLE = Shuffle("5ec2e7", ("anna", "", "vera"))
DOCS = Path(__file__).parents[3] / "docs" / "shuffles.md"


def record(shuffle=SHUFFLE, **changes):
    game = shuffled_game(shuffle, len(shuffle.words), deals=12, talon_redeal=True)
    stated = {"commitment": shuffle.commitment, "words": shuffle.words, "secret": shuffle.secret}
    return record_of(game) | {"shuffle": stated | changes}


@pytest.fixture
def verify(tmp_path, capsys):
    def run(data, *options):
        (tmp_path / "game.json").write_text(json.dumps(data))
        status = main(["verify", str(tmp_path / "game.json"), *options])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("players", [2, 3, 4])
def test_an_honest_game_passes(verify, players):
    honest = record(Shuffle("5ec2e7", ("d",) * players))
    status, output = verify(honest)
    assert status == 0
    assert len(honest["deals"]) > 12, "the game should have a redeal"
    assert f"every deal ({len(honest['deals'])}) follows" in output


def test_a_changed_card_is_caught(verify):
    forged = record()
    last = forged["deals"][-1]
    mine, theirs = last["hands"][0][:2], last["hands"][1][:2]
    last["hands"][:2] = theirs + last["hands"][0][2:], mine + last["hands"][1][2:]
    last["moves"] = []
    status, output = verify(forged)
    assert status == 1
    assert re.fullmatch("MISMATCH: deal 12.* has .*, but the shuffle gives .*\n", output)


def test_a_secret_that_was_not_committed_to_is_caught(verify):
    status, output = verify(record(commitment=Shuffle("another").commitment))
    assert (status, output) == (1, "MISMATCH: the secret does not match the record's commitment\n")


def test_the_players_own_notes_are_held_against_the_record(verify):
    assert verify(record(), "--commitment", SHUFFLE.commitment.upper(), "--word", "vera")[0] == 0
    assert verify(record(), "--commitment", "0" * 64)[0] == 1
    assert verify(record(), "--word", "boris")[0] == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"secret": None}, "no secret yet"),
        ({"secret": "\ud800"}, "must be text"),
        ({"words": ["anna,", "vera"]}, "a word for each of the 3 players"),
        ({"words": ["a,b", "", ""]}, "Latin letters and digits"),
    ],
)
def test_what_cannot_be_checked_does_not_pass(verify, changes, message):
    status, output = verify(record(**changes))
    assert status == 2
    assert message in output


def test_the_documented_program_gives_the_engines_cards():
    program, printed = re.findall("```(?:python|text)\n(.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    # -S hides site-packages, so the program cannot lean on the engine.
    assert subprocess.check_output([sys.executable, "-I", "-S", "-c", program], text=True) == printed
    commitment, *piles = printed.splitlines()
    layout = SHUFFLE.layout(Standing.opening(3), 0)
    assert commitment == SHUFFLE.commitment
    assert [set(pile.split()) for pile in piles] == [
        set(map(str, each)) for each in layout.hands + layout.talons
    ]
