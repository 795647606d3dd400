import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from games.bots.arena.disguise import disguise
from games.bots.arena.matches import Match
from games.bots.arena.players import Player, enter
from games.bots.arena.standings import Standings, confidence_interval
from games.engine import Conventions, Record
from tests.games.bots.turns import turns, view_of

THOUSAND = str(Path(sys.executable).with_name("thousand"))
SHORT = ("--games", "3", "--conventions", '{"deal_limit": 3, "dark": true}')


def arena(*arguments):
    return subprocess.run([THOUSAND, "arena", *arguments], capture_output=True, text=True, check=False)


def program(source):
    return shlex.join([sys.executable, "-c", source])


def results(done):
    """Each row's wins, win rate, interval and rating."""
    assert done.returncode == 0, done.stderr
    return [row.split()[-8:-2] for row in done.stdout.splitlines()[2:]]


@pytest.mark.long
def test_a_program_gets_the_results_of_the_level_that_it_plays_in_any_number_of_processes():
    advise = shlex.join([THOUSAND, "advise"])
    inside, outside = (
        arena("easy", "medium", "medium", *SHORT),
        arena("easy", "medium", advise, *SHORT, "--jobs", "2"),
    )
    assert [row[:-1] for row in results(inside)] == [row[:-1] for row in results(outside)]
    assert sum(int(row[0]) for row in results(inside)) >= 3
    assert inside.stdout.startswith("Games: 3. Deals in a game: 3.0.")
    assert "3/3 games" in inside.stderr


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("raise SystemExit(3)", "ended without answering, with status 3"),
        ("import time; time.sleep(600)", "gave no answer in 2 s"),
        ("print('hello')", "answered 'hello', which is not a move"),
        ("print('bid 995')", "answered 'bid 995', which is not legal there"),
    ],
)
@pytest.mark.long
def test_a_faulty_program_is_named_with_its_fault_and_the_record(source, complaint):
    done = arena(program(source), "easy", "--games", "1", "--timeout", "2")
    assert (done.returncode, done.stdout) == (1, "")
    assert "thousand arena: game 1, deal 1: " in done.stderr
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr
    assert Record.loads(re.search("It was sent: (.*)", done.stderr)[1]).game.turn == 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["easy"], "a table has 2, 3 or 4 players, not 1"),
        (["easy", "hrad"], "'hrad' is neither a level (easy, medium, adept, hard) nor a program"),
        (["easy", "easy", "--games", "0"], "must be a whole number from 1 to 100000"),
        (["easy", "easy", "--conventions", '{"drak": true}'], "unknown convention"),
        (["easy", "easy", "--conventions", "dark"], "not JSON"),
    ],
)
@pytest.mark.long
def test_bad_options_are_refused(arguments, complaint):
    done = arena(*arguments)
    assert done.returncode
    assert complaint in done.stderr


def test_seats_rotate_and_the_seed_chooses_the_deals():
    seats, easy = [], enter("easy", timeout=1)
    spy = Player("spy", lambda view, seed: seats.append(view.seat) or easy.choose(view, seed))
    match = Match((spy, easy, easy), Conventions(deal_limit=1))
    for number in range(4):
        seats.clear()
        game, places, seconds = match.play(number)
        assert set(seats) == {number % 3}
        assert (places[0], len(seconds[0])) == (game.places[number % 3], len(seats))
    assert match.play(0).game == match.play(0).game != Match(match.players, match.conventions, 1).play(0).game


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_disguise_looks_the_same_to_its_seat_and_hides_the_true_cards(players):
    deals, luck, changed = turns(players)[::7], Random(0), 0
    for deal in deals:
        game = Record.loads(Record(("?",) * players, disguise(view_of(deal), luck)).dumps()).game
        assert game.view(game.turn) == view_of(deal)
        changed += game.deals[0].layout != deal.layout
    assert changed > 0.8 * len(deals)


def ratings(names, places):
    standings = Standings(names)
    standings.places = Counter(places)
    return standings.ratings()


def test_ratings_follow_the_portals_model_and_medium_anchors_them():
    assert ratings(["new", "medium"], {(1, 2): 50, (2, 1): 50}) == {"new": 1500, "medium": 1500}
    # Odds of 3 to 1 are ln 3 times the model's spread of 25, at 7 points of rating each.
    assert ratings(["new", "medium"], {(1, 2): 7500, (2, 1): 2500})["new"] == pytest.approx(1692, abs=2)
    assert 1700 < ratings(["new", "medium", "medium"], {(1, 2, 3): 10})["new"] < 2500


def test_the_interval_is_wilsons():
    assert confidence_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=0.0001)
    assert confidence_interval(0, 20) == pytest.approx((0, 0.1611), abs=0.0001)
