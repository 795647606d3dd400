from dataclasses import replace
from random import Random

from games.bots.puzzles import Kind, shipped
from tools.training.puzzles import fault_in


def test_at_least_500_are_shipped_with_every_kind_and_no_position_twice():
    assert {puzzle.kind for puzzle in shipped()} == set(Kind)
    assert len({puzzle.key for puzzle in shipped()}) == len(shipped()) >= 500


def test_every_legal_move_is_as_good_as_the_best_or_a_mistake():
    for puzzle in shipped():
        assert Kind.of(puzzle.view) is puzzle.kind
        assert {option.move for option in puzzle.options} == set(puzzle.view.legal)
        assert not puzzle.accepts(puzzle.temptation)
        for move, value, *_ in puzzle.options:
            loss = round(puzzle.best.value - value, 1)
            right, wrong = (10.1, 9.9) if puzzle.kind is Kind.GIVE else (4.1, 7.9)
            assert loss <= right if puzzle.accepts(move) else loss >= wrong


def test_the_check_confirms_an_answer_and_catches_a_wrong_one():
    for kind in Kind:
        puzzle = next(each for each in shipped() if each.kind is kind)
        assert fault_in(puzzle, Random(0)) is None
    assert fault_in(replace(puzzle, answers=(puzzle.temptation,)), Random(0))
