"""Reading a request's body: small, strictly typed, and made of text that any database can hold."""

import json
import re
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.parser import Parser
from pydantic import BaseModel, ConfigDict, Field

from games.api.errors import Problem, invalid, too_large
from games.api.limits import MAX_BODY_BYTES
from games.engine.shuffle import WORD

# JSON can spell a NUL and half a surrogate pair. PostgreSQL refuses the one, and UTF-8 the other.
NOT_TEXT = re.compile("[\0\ud800-\udfff]")

Word = Annotated[str, Field(pattern=f"^{WORD.pattern}$", description="The caller's share in the shuffle.")]
ClubChoice = Annotated[str | None, Field(description="The id of one of the caller's clubs, to play in it.")]


class Body(BaseModel):
    """A misspelt field or a number in quotes is an error, never a silent default."""

    model_config = ConfigDict(strict=True, extra="forbid")


class BodyParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        if len(request.body) > MAX_BODY_BYTES:
            raise too_large()
        try:
            data = json.loads(request.body)
            is_text = _is_text(data)
        except (ValueError, RecursionError) as error:
            raise Problem(400, "unreadable", _("The body cannot be read as JSON.")) from error
        if not is_text:
            raise invalid({"body": _("Text must hold no NUL and no lone surrogate.")})
        return data


def _is_text(data: object) -> bool:
    match data:
        case str():
            return not NOT_TEXT.search(data)
        case dict():
            return _is_text([*data, *data.values()])
        case list():
            return all(map(_is_text, data))
    return True
