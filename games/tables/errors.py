"""Refusals. Each carries a message for the person, in their language."""


class Refused(Exception):
    """The request changed nothing. `field` names the part of a form that is at fault, if one is."""

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class NotSeated(Refused):
    """Only a player at the table may do this."""


class Stale(Refused):
    """The game moved on before the move arrived."""


class BadMove(Refused):
    """The move is unreadable, illegal or out of turn."""
