import os
import subprocess
import sys
from pathlib import Path

import pytest

from games.bots import Level
from games.engine import Game, Record
from games.engine.records import MAX_RECORD_BYTES
from tests.extent import one_in
from tests.games.bots.positions import bidding, move_of

ADVISE = [str(Path(sys.executable).with_name("thousand")), "advise"]
# Without these, a pass shows that the command needs no settings and flushes by itself.
UNSET = ("DJANGO_SETTINGS_MODULE", "PYTHONUNBUFFERED")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in UNSET}


def line(game):
    return Record(("Аня", "Boris", "Vera"), game).dumps().encode()


STRONG_HAND = line(bidding("AH TH KH QH AS 9C 9D"))


def advise(text, *options, **environment):
    done = subprocess.run(
        [*ADVISE, *options], input=text, capture_output=True, env=ENVIRONMENT | environment, check=True
    )
    assert not done.stderr
    return done.stdout.decode().splitlines()


def test_answers_each_line_before_the_next_is_sent():
    with subprocess.Popen(ADVISE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT) as process:
        for _ in range(2):
            process.stdin.write(STRONG_HAND + b"\n")
            process.stdin.flush()
            assert process.stdout.readline() == b"bid 105\n"
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("options", "level", "seed"),
    [
        ((), Level.MEDIUM, 0),
        (("--level", "easy", "--seed", "7"), Level.EASY, 7),
        (("--level", "hard", "--seed", "7"), Level.HARD, 7),
    ],
)
def test_gives_the_computer_players_move_in_any_process(options, level, seed):
    games = []
    for deal in "a" if level is Level.HARD else "abc":
        game = Game.new().shuffle_and_deal(deal)
        while game.in_play:
            games.append(game)
            game = game.apply(move_of(game))
    moves = [move_of(game, level, seed) for game in games]
    for hash_seed in one_in(2, "12"):
        assert advise(b"\n".join(map(line, games)), *options, PYTHONHASHSEED=hash_seed) == moves


def test_a_bad_line_gets_one_error_and_reading_goes_on():
    bad = {
        b"": "the record is empty",
        b"{": "not JSON",
        b'"\xe9"': "the text is not in UTF-8",
        '{"format": "тысяча\\n"}'.encode(): "format must be",
        STRONG_HAND.replace(b'"moves": []', b'"moves": ["play AS"]'): "deal 1, move 1: must bid or pass",
        line(Game.new()): "nobody is to move",
    }
    *errors, last = advise(b"\n".join([*bad, STRONG_HAND]), PYTHONIOENCODING="ascii")
    for error, cause in zip(errors, bad.values(), strict=True):
        assert error.startswith(f"error: {cause}")
    assert last == "bid 105"


def test_a_line_may_have_5_mb_and_no_more():
    sizes = (MAX_RECORD_BYTES, MAX_RECORD_BYTES + 1, MAX_RECORD_BYTES * 3, 0)
    answers = advise(b"".join(STRONG_HAND.ljust(size) + b"\r\n" for size in sizes))
    assert answers == [
        "bid 105",
        "error: the record is over 5 MB",
        "error: the record is over 5 MB",
        "bid 105",
    ]
