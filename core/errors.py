"""The one kind of refusal that services raise. Forms keep Django's ValidationError."""


class Refused(Exception):
    """The request changed nothing, and the message tells the person why, in their language.

    `field` names the part of a form that is at fault, if one is.
    """

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.field = field
