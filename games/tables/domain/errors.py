"""The refusals that the API tells apart."""

from core.errors import Refused


class NotSeated(Refused):
    """Only a player at the table may do this."""


class Stale(Refused):
    """The game moved on before the move arrived."""


class BadMove(Refused):
    """The move is unreadable, illegal or out of turn."""
