"""Puzzles whose answers are set here, so that no test depends on how strong the judge is."""

from games.bots.puzzles import Fact, Kind, Option, Puzzle, Theme
from games.engine import Cards, Game, Layout, Move
from games.puzzles import services, stock
from games.puzzles.models import Problem

HANDS, TALON = ["AS TS AH KH QH 9C 9D", "KS 9S JH AC KC QC TD", "QS JS 9H TC AD KD QD"], "TH JC JD"


def made_up(moves, answers, fact, difficulty=1500):
    """Every other legal move loses 30."""
    game = Game.new().deal(Layout.parse(HANDS, TALON))
    for move in moves:
        game = game.apply(move)
    right = tuple(map(Move.parse, answers))
    wrong = [move for move in game.legal_moves if move not in right]
    return Puzzle(
        game=game,
        kind=Kind.of(game.view(game.turn)),
        answers=right,
        temptation=wrong[0],
        options=(
            *(Option(move, 100, 150, 90, 170) for move in right),
            *(Option(move, 70, 150, 60, 155) for move in wrong),
        ),
        facts=(fact,),
        difficulty=difficulty,
    )


BID = made_up([], ["bid 105"], Fact(Theme.MARRIAGE_AND_ACE, Cards.parse("QC KC"), 60), difficulty=1000)
GIVE = made_up(["pass", "pass"], ["give 9C JC"], Fact(Theme.VOID, Cards.parse("9C JC")), difficulty=1900)
LEAD = made_up(
    ["pass", "pass", "give 9C 9D", "contract 150", "play AS", "play 9S", "play JS"],
    ["play QH", "play KH"],
    Fact(Theme.DECLARE, Cards.parse("QH KH"), 100),
)
RIGHT, WRONG = Move.parse("play KH"), Move.parse("play JC")


def stocked(*puzzles):
    """As if these were all that this release ships."""
    return Problem.objects.bulk_create(Problem.of(puzzle, stock.edition()) for puzzle in puzzles)


def answered(user, puzzle, move):
    return services.answer(user=user, key=puzzle.key, move=move)


def mistaken(user, puzzle=LEAD, played=WRONG):
    services.keep_mistakes(user=user, found=[(puzzle, played)])
    return user.mistakes.get(key=puzzle.key)


def with_puzzles(user):
    """A row in every table that points to a person."""
    stocked(LEAD)
    answered(user, LEAD, RIGHT)
    mistaken(user)
