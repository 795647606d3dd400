"""One line of the status."""

from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import pgettext


class Light(StrEnum):
    GREEN = "green"
    YELLOW = "yellow"
    RED = "red"

    @property
    def label(self) -> str:
        return {
            Light.GREEN: pgettext("status", "OK"),
            Light.YELLOW: pgettext("status", "Note"),
            Light.RED: pgettext("status", "Problem"),
        }[self]


class Finding(NamedTuple):
    light: Light
    fact: str
    advice: str = ""
    details: tuple[str, ...] = ()


def well(fact: str) -> Finding:
    return Finding(Light.GREEN, fact)


def note(fact: str, advice: str = "", *details: str) -> Finding:
    return Finding(Light.YELLOW, fact, advice, details)


def problem(fact: str, advice: str, *details: str) -> Finding:
    """It always says what to do."""
    return Finding(Light.RED, fact, advice, details)
