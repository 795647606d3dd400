"""The API's reference, read from its OpenAPI schema."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

Schema = dict[str, Any]
BOUNDS = {"minimum": "from {}", "maximum": "up to {}", "maxLength": "up to {} characters"}


class Field(NamedTuple):
    name: str
    type: SafeString
    notes: list[str]
    description: SafeString


class Shape(NamedTuple):
    name: str
    description: SafeString
    fields: list[Field]


class Operation(NamedTuple):
    method: str
    path: str
    group: str
    description: SafeString
    parameters: list[Field]
    body: SafeString | None
    reply: SafeString
    errors: list[int]


@dataclass(frozen=True)
class Reference:
    schema: Schema

    @property
    def operations(self) -> Iterator[Operation]:
        for path, methods in self.schema["paths"].items():
            for method, each in methods.items():
                yield Operation(
                    method.upper(),
                    path.removeprefix("/api/v1"),
                    each["tags"][0],
                    _prose(each),
                    [self._field(p["name"], p["schema"]) for p in each["parameters"] if p["in"] == "query"],
                    self._content(each["requestBody"]) if "requestBody" in each else None,
                    self._content(each["responses"][200]),
                    [status for status in each["responses"] if status != 200],
                )

    @property
    def shapes(self) -> Iterator[Shape]:
        for name, each in sorted(self.schema["components"]["schemas"].items()):
            if "properties" in each:
                # Only a request's body forbids other fields, and only there can one be left out.
                required = each.get("required", ()) if each.get("additionalProperties") is False else ()
                fields = [
                    self._field(key, value, key in required) for key, value in each["properties"].items()
                ]
                yield Shape(name, _prose(each), fields)

    def _field(self, name: str, schema: Schema, is_required: bool = False) -> Field:
        notes = ["required"] if is_required else []
        notes += [text.format(schema[key]) for key, text in BOUNDS.items() if key in schema]
        if schema.get("default") is not None:
            notes.append(f"default {json.dumps(schema['default'])}")
        return Field(name, self._type(schema), notes, _prose(schema))

    def _content(self, message: Schema) -> SafeString:
        return self._type(message["content"]["application/json"]["schema"])

    def _type(self, schema: Schema) -> SafeString:
        match schema:
            case {"$ref": pointer}:
                name = pointer.rpartition("/")[2]
                named = self.schema["components"]["schemas"][name]
                return self._type(named) if "enum" in named else format_html('<a href="#{0}">{0}</a>', name)
            case {"anyOf": choices} | {"allOf": choices}:
                return format_html_join(" or ", "{}", ((self._type(each),) for each in choices))
            case {"enum": values}:
                return format_html_join(" | ", "<code>{}</code>", ((json.dumps(each),) for each in values))
            case {"items": item}:
                return format_html("list of {}", self._type(item))
            case {"properties": keys}:
                named_types = ((key, self._type(each)) for key, each in keys.items())
                return format_html("object: {}", format_html_join(", ", "<code>{}</code> ({})", named_types))
            case {"additionalProperties": dict(value)}:
                return format_html("object of {}", self._type(value))
        return format_html("{}", schema.get("format") or schema.get("type", "any"))


def _prose(schema: Schema) -> SafeString:
    """Of Markdown, the descriptions use only `code`."""
    parts = f"{schema.get('description', '')}`".split("`")
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return format_html_join(
        "", "{}{}", ((text, code and format_html("<code>{}</code>", code)) for text, code in pairs)
    )
