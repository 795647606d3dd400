"""Conventions as the API takes and describes them, derived from the engine's one declaration."""

from collections.abc import Mapping
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import WithJsonSchema

from games.api.errors import invalid
from games.api.wording import FAULTS, MAX_FAULTS, MAX_NAME_LENGTH
from games.engine import CONVENTIONS, Convention, InvalidConventions


def _schema(convention: Convention) -> dict[str, object]:
    if convention.is_switch:
        return {"type": "boolean"}
    if isinstance(convention.values, range):
        return {"type": "integer", "minimum": convention.values[0], "maximum": convention.values[-1]}
    return {"type": "integer", "enum": list(convention.values)}


ConventionValues = Annotated[
    dict[str, Any],
    WithJsonSchema(
        {
            "type": "object",
            "properties": {key: _schema(convention) for key, convention in CONVENTIONS.items()},
            "additionalProperties": False,
        }
    ),
]


def check_conventions(values: Mapping[str, object]) -> None:
    """The engine would refuse the same values, but only the first, and only in English."""
    faults = [
        (f"conventions.{key}"[:MAX_NAME_LENGTH], fault)
        for key, value in values.items()
        if (fault := _fault(key, value))
    ]
    if faults:
        raise invalid(dict(faults[:MAX_FAULTS]))


def _fault(key: str, value: object) -> str | None:
    if (convention := CONVENTIONS.get(key)) is None:
        return _("There is no such convention.")
    try:
        convention.check(value)
    except InvalidConventions:
        allowed = convention.values
        if convention.is_switch:
            return str(FAULTS["bool_type"])
        if isinstance(allowed, range):
            message = _("It must be a whole number from %(low)d to %(high)d.")
            return message % {"low": allowed[0], "high": allowed[-1]}
        return str(FAULTS["enum"]) % {"expected": ", ".join(map(str, allowed))}
    return None
