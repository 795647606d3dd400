import json
import os
import subprocess
import sys

import pytest

from games.bots import Level
from games.daily import deals
from games.daily.models import Attempt
from games.engine import Game
from games.tables.domain import wishes
from games.tables.domain.purposes import Purpose
from games.tables.models import history
from tests.games.daily.days import SECRET, begun, played_on
from tests.games.tables.tables import set_game, slam

# A portal of its own, in which one person makes the moves that it is sent.
ELSEWHERE = """
import json, sys
import django
django.setup()
from django.core.management import call_command
from games.daily.models import Attempt
from tests.games.daily.days import begun
from tests.games.tables.tables import fresh, move, person, step

call_command("migrate", verbosity=0)
table, moves = begun(person("Anna")), iter(json.load(sys.stdin))
while (table := fresh(table)).status == "playing":
    move(table, next(moves)) if table.game.turn == 0 else step(table)
print(json.dumps([Attempt.objects.get().score, [entry.text for entry in table.log.order_by("seq")]]))
"""


def log_of(table):
    return list(table.log.order_by("seq").values_list("text", flat=True))


@pytest.mark.long
def test_the_same_moves_give_the_same_score_in_another_process(anna):
    table = played_on(begun(anna), Level.EASY)
    turns = [turn for deal in history.whole_game(table).deals for turn in deal.history]
    environment = {name: value for name, value in os.environ.items() if name != "THOUSAND_TEST_POSTGRES"}

    other = subprocess.run(
        [sys.executable, "-c", ELSEWHERE],
        input=json.dumps([str(turn.move) for turn in turns if turn.seat == deals.SEAT]),
        env=environment | {"PYTHONHASHSEED": "7"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )

    assert json.loads(other.stdout) == [Attempt.objects.get().score, log_of(table)]


def test_a_table_plays_as_the_game_for_par_does(anna):
    table = played_on(begun(anna), Level.EASY)

    assert history.whole_game(table) == deals.played_by(Level.EASY, SECRET)


def test_a_computer_claims_against_no_page_since_it_would_not_against_a_program(anna):
    sure_of_the_rest = slam(Game.new(3, deals.CONVENTIONS), 1, 300, moves_short=9)
    table = set_game(begun(anna, in_browser=True), sure_of_the_rest).state

    assert wishes.computer_claims(table._replace(purpose=Purpose.ORDINARY))
    assert not wishes.computer_claims(table)


def test_a_new_day_lets_a_sound_player_declare(monkeypatch):
    def declares(secret):
        return any(each.declarer == deals.SEAT for each in deals.played_by(Level.MEDIUM, secret).sheet)

    drawn = iter(sorted(map(str, range(20)), key=declares))
    monkeypatch.setattr(deals.secrets, "token_hex", lambda size: next(drawn))

    assert not all(map(declares, map(str, range(20))))
    assert declares(deals.new_secret())
