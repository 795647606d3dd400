"""`thousand replay`: what a record comes to, as a scoresheet for people or a line of JSON."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from io import TextIOWrapper
from typing import Any

from games.commands.record_files import contents, printable
from games.engine import Game, InvalidRecord, Line, Outcome, Reason, Record


def replay(files: Sequence[str], *, as_json: bool) -> int:
    """Print every file's result or error, and return the exit status."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console can spell every name
    status = 0
    for name in files:
        try:
            record = Record.loads(contents(name))
        except InvalidRecord as error:
            status = 1
            if as_json:
                print(json.dumps({"error": {"deal": error.deal, "move": error.move, "message": str(error)}}))
            else:
                print(f"{printable(name)}: {error.located()}", file=sys.stderr)
        else:
            print(json.dumps(result(record.game)) if as_json else "\n".join(scoresheet(name, record)))
    return status


def result(game: Game) -> dict[str, Any]:
    standing = game.standing
    return {
        "scores": standing.scores,
        "bolts": standing.bolts,
        "barrel": standing.barrel and asdict(standing.barrel),
        "deal": standing.deal,
        "hundred": standing.hundred,
        "places": game.places,
        "sheet": [outcome.standing.scores for outcome in game.sheet],
        "turn": game.turn,
        "legal": [str(move) for move in game.legal_moves],
    }


def scoresheet(title: str, record: Record) -> Iterator[str]:
    game, names = record.game, [printable(name)[:20] for name in record.players]
    width = max(5, *map(len, names))

    def row(label: object, cells: Sequence[object], note: str = "") -> str:
        return "  ".join([f"{label:>5}", *(f"{cell:>{width}}" for cell in cells), note]).rstrip()

    yield printable(title)
    yield row("Deal", names)
    yield row("start", game.start.scores)
    for outcome in game.sheet:
        yield row(outcome.number, outcome.standing.scores, explain(outcome, names))
    if game.conventions.bolts:
        yield row("Bolts", game.standing.bolts)
    if barrel := game.standing.barrel:
        yield f"{names[barrel.seat]} is on the barrel, with {barrel.failed} of 3 attempts used."
    if game.places:
        yield row("Place", game.places)
    elif game.turn is not None:
        yield f"Deal {game.standing.deal}: {names[game.turn]} is to move."
    yield ""


def explain(outcome: Outcome, names: Sequence[str]) -> str:
    def entry(seat: int) -> str:
        return f"{names[seat]}: {', '.join(map(in_words, outcome.lines_of(seat)))}"

    return "; ".join(map(entry, range(len(names))))


def in_words(line: Line) -> str:
    reason = line.reason.replace("_", " ")
    is_amount = line.change or line.reason in (Reason.POINTS, Reason.TALON)
    return f"{reason} {line.change:+}" if is_amount else reason
