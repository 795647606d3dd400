"""Pydantic's complaints, which come only in English, in the reader's language."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from django.utils.translation import gettext_lazy as _

MAX_FAULTS = 10
MAX_NAME_LENGTH = 60

_WHOLE_NUMBER = _("It must be a whole number.")
_OBJECT = _("It must be a JSON object.")
_ONE_OF = _("It must be one of: %(expected)s.")
FAULTS = {
    "missing": _("It is required."),
    "extra_forbidden": _("There is no such field."),
    "int_type": _WHOLE_NUMBER,
    "int_parsing": _WHOLE_NUMBER,
    "bool_type": _("It must be true or false."),
    "string_type": _("It must be a string."),
    "list_type": _("It must be a list."),
    "dict_type": _OBJECT,
    "model_type": _OBJECT,
    "model_attributes_type": _OBJECT,
    "enum": _ONE_OF,
    "literal_error": _ONE_OF,
    "greater_than_equal": _("It must be %(ge)s or more."),
    "less_than_equal": _("It must be %(le)s or less."),
    "string_too_short": _("Its length must be %(min_length)s or more."),
    "string_too_long": _("Its length must be %(max_length)s or less."),
    "value_error": "%(error)s",
}
OTHER_FAULT = _("This value is not allowed.")


def faults_of(errors: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    return {_field(error["loc"]): _fault(error) for error in islice(errors, MAX_FAULTS)}


def _field(location: tuple[str | int, ...]) -> str:
    # In a body, the second step is the name of the route's argument, which callers never see.
    source, *steps = location
    return ".".join(map(str, steps[1:] if source == "body" else steps))[:MAX_NAME_LENGTH] or "body"


def _fault(error: Mapping[str, Any]) -> str:
    details = dict(error.get("ctx", {}))
    if "expected" in details:
        details["expected"] = details["expected"].replace(" or ", ", ")
    return str(FAULTS.get(error["type"], OTHER_FAULT)) % details
