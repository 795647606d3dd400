"""The regional conventions at a table: places and stakes under a lock, and what a quiet lead gives away."""

import re
from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError

from accounts import ledger
from games.engine import Game, Layout, Standing
from games.tables.defaults import POLISH, TO_1000
from games.tables.models import Preset
from games.tables.models.terms import ME, OPEN, agree
from tests.games.engine.positions import MADE, after_cards, at_lead
from tests.games.tables.tables import client_of, move, set_game, table_of
from tests.sockets import text_of

pytestmark = pytest.mark.django_db


def test_a_declarer_at_1000_is_first_and_is_paid_though_a_defender_has_more(trio):
    table = table_of(trio, {"lock": 1000}, stake=100)
    start = Game.resume(replace(Standing.opening(3), scores=(900, 990, 475)), table.conventions)
    *cards, last = MADE.split()
    set_game(table, after_cards(at_lead(start), " ".join(cards)))

    table = move(table, f"play {last}")

    assert [(seat.score, seat.place) for seat in table.roster] == [(1000, 1), (1005, 2), (500, 3)]
    assert list(map(ledger.balance, trio)) == [1050, 1000, 950]
    page = text_of(client_of(trio[1]).get(table.get_absolute_url()))
    assert "Anna reached 1000. A declarer who reaches 1000 is first" in page


def test_a_quiet_lead_is_pushed_to_the_others_just_as_a_plain_one(connect, trio):
    table = table_of(trio, TO_1000.differences())

    def pushed(declarer, left, lead):
        game = Game.new(3, TO_1000).deal(Layout.parse([declarer, left, "QS JS 9H TC AD KD QD"], "TH JC JD"))
        for each in ["pass", "pass", "give 9C 9D", "contract 100", "play AS", "play 9S", "play JS"]:
            game = game.apply(each)
        set_game(table, game)
        sockets = [connect(table, reader) for reader in (trio[0], trio[2], None)]
        for socket in sockets:
            socket.news()
        move(table, lead)
        return [re.sub(r'data-ends="[^"]*"', "", socket.news()) for socket in sockets]

    own, *quiet = pushed("AS TS AH KH QH 9C 9D", "KS 9S JH AC KC QC TD", "quiet KH")
    _own, *plain = pushed("AS TS AH KH JH 9C 9D", "KS 9S QH AC KC QC TD", "play KH")

    assert quiet == plain
    assert all("KH" in each for each in quiet)
    assert "led quietly" in own


def test_jump_bids_with_the_bomb_are_refused_with_what_to_change():
    with pytest.raises(ValidationError, match="Switch one of the two off"):
        agree(preset=Preset.objects.get(name="Polish"), seats=[ME, OPEN], conventions={"jump_bids": True})


@pytest.mark.parametrize("name", ["Polish", "To 1000"])
def test_the_presets_may_be_rated_and_staked(name):
    terms = agree(
        preset=Preset.objects.get(name=name), seats=[ME, OPEN], conventions={}, stake=50, is_rated=True
    )

    assert terms.conventions in (POLISH, TO_1000)
