from dataclasses import dataclass

from games.scorepad.models import Scorepad


@dataclass(frozen=True)
class ScorepadChanged:
    pad: Scorepad
    author_id: int | None
