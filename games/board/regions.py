"""All that a board shows when no table is behind it: in practice, the lesson and puzzles."""

from typing import Any

from games.board.controls import Actions, Hand
from games.board.deal_end import DealEnd
from games.board.felt import Contract, Middle, Taken
from games.board.narration import Narration
from games.board.plates import Plate
from games.board.scene import Scene


def regions_of(scene: Scene) -> dict[str, Any]:
    return {
        "contract": Contract.of(scene),
        "plates": [Plate.of(scene, seat) for seat in range(len(scene.players))],
        "middle": Middle.of(scene),
        "taken": None if scene.view and scene.view.trick else Taken.of(scene),
        "deal_end": DealEnd.of(scene),
        "narration": Narration.of(scene),
        "actions": Actions.of(scene),
        "hand": Hand.of(scene),
    }
