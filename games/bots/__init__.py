"""Computer players. They see a seat's view, never the game; docs/bots.md says how they play."""

from .levels import Level, choose_move, stand_in_move

__all__ = ["Level", "choose_move", "stand_in_move"]
