import pytest

from games.engine import Game, Layout
from games.tables.models import Status, history
from tests.games.tables.tables import latest_deal, move, near_the_end, set_game, slam, step, table_of


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_snapshot_equals_the_log_after_every_step(people, size):
    table = table_of(people[:size], {"deal_limit": 2, "golden": True})

    while table.status == Status.PLAYING:
        table = step(table)
        assert table.game == latest_deal(history.whole_game(table))

    assert list(table.log.order_by("seq").values_list("seq", flat=True)) == list(range(1, table.seq + 1))
    assert len(history.whole_game(table).sheet) == 2


def test_finished_deals_leave_out_the_one_in_play(table):
    table = near_the_end(table)

    assert len(history.whole_game(table).deals) == 6
    assert len(history.finished_deals(table).deals) == 5


def test_a_redeal_brings_other_cards_for_the_same_deal(people):
    table = table_of(people[:3])
    layout = table.game.deals[-1].layout
    poor = Layout.parse(["9S 9C 9D 9H JS JC JD", "JH QS QC QD QH KS KC", "KD KH TS TC TD TH AS"], "AC AD AH")
    set_game(table, Game.new().deal(poor).apply("pass").apply("pass").apply("give AC AD"))

    move(table, "redeal")
    table = step(table)

    assert table.game.standing.deal == 1
    assert table.game.deals[-1].layout not in (layout, poor)
    assert table.game == latest_deal(history.whole_game(table))


def test_each_deal_has_its_own_cards(table):
    first = table.game.deals[-1].layout

    table = step(set_game(table, slam(Game.new(), 0, 300)))

    assert table.game.standing.deal == 2
    assert table.game.deals[-1].layout != first
