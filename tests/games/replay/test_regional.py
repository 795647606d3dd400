"""Looking back at games with a bomb, or with cards laid aside."""

import pytest

from games.engine import Conventions, Game, Layout
from tests.core.test_jobs import work
from tests.games.bots.positions import after, declaring
from tests.games.bots.test_review import MONSTER
from tests.games.replay.games import record_of
from tests.games.replay.test_uploads import upload

pytestmark = pytest.mark.django_db


def test_a_review_calls_a_bomb_a_bomb(client, settings):
    settings.JOBS_COMPUTE_IN_POOL = False
    game = declaring(*MONSTER, bomb=True).apply("concede")
    address = upload(client, record_of(game)).url.replace("replay", "review")
    client.post(address)
    work("reviews")
    assert client.get(address).context["findings"].mistakes[0].played == "throw a bomb"


def test_the_declarers_count_ends_with_the_cards_that_lay_aside(client):
    hands = ("AS TS AC TC AD TD AH TH KS KC", "9S JS QS 9C JC QC 9D JD 9H JH")
    game = Game.new(2, Conventions(discard=True, redeal=False)).deal(Layout.parse(hands, "KD QH QD KH"))
    game = after(game, "pass, take 1, give KD QH, contract 120")
    while game.in_play:
        game = game.apply(game.legal_moves[-1])
    address = upload(client, record_of(game)).url.split("?")[0]
    assert "Anna: 120 of 120" in client.get(address, {"deal": 1, "move": 24}).text
