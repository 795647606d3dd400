import pytest

from games.engine import Game, Shuffle, Verb
from games.replay.chart import ScoreChart
from games.replay.positions import Position, Timeline
from tests.games.replay.games import shuffled_game
from tests.games.tables.tables import slam

TWO_SLAMS = slam(slam(Game.new(), 0, 300), 1, 200)


def walk(step, at):
    trail = [at]
    while (at := step(at)) != trail[-1]:
        trail.append(at)
    return trail


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("unit", ["move", "trick"])
def test_stepping_back_retraces_the_steps_forward(players, unit):
    line = Timeline(shuffled_game(Shuffle("positions"), players, talon_redeal=True))
    forward = walk(getattr(line, f"next_{unit}"), Position(1, 0))
    assert walk(getattr(line, f"previous_{unit}"), forward[-1]) == forward[::-1]
    assert forward[-1].deal == len(line.game.deals)
    assert line.is_summary(forward[-1])


def test_moves_visit_every_position_and_each_summary():
    line = Timeline(TWO_SLAMS)
    # Two passes, the give, the contract and 24 cards.
    assert walk(line.next_move, Position(1, 0)) == [(deal, move) for deal in (1, 2) for move in range(30)]
    assert line.deal_at(Position(2, 28)) == TWO_SLAMS.deals[1]


def test_tricks_stop_before_the_first_lead_and_at_each_full_trick():
    stops = [at.move for at in walk(Timeline(TWO_SLAMS).next_trick, Position(2, 0))]
    assert stops == [0, 4, 7, 10, 13, 16, 19, 22, 25, 28, 29]


def test_deals_go_back_to_their_own_start_first():
    line = Timeline(TWO_SLAMS)
    assert walk(line.previous_deal, Position(2, 9)) == [(2, 9), (2, 0), (1, 0)]
    assert walk(line.next_deal, Position(1, 9)) == [(1, 9), (2, 0), (2, 29)]


def test_a_redealt_deal_has_no_line_on_the_scoresheet():
    game = shuffled_game(Shuffle("positions"), deals=12, talon_redeal=True)
    scored = Timeline(game).scored()
    assert len(game.deals) > 12
    assert [outcome for _number, outcome in scored] == list(game.sheet)
    assert all(game.deals[number - 1].ended_by is not Verb.REDEAL for number, _outcome in scored)


def test_the_chart_runs_from_the_start_to_the_last_score():
    chart = ScoreChart.of(TWO_SLAMS)
    assert chart.lines[:2] == ["0.00,100.0 50.00,0.0 100.00,0.0", "0.00,100.0 50.00,100.0 100.00,33.3"]
    assert [score for score, _depth in chart.grid] == [300, 200, 100, 0]
