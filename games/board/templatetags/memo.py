"""`{% memo plate player score %}…{% endmemo %}` renders its body once for each value of those fields.

`plate` is a named tuple. The body sees it with every other field set to None, and sees no other variable,
so whatever it shows is part of the key.
"""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils import translation
from django.utils.safestring import SafeString

register = template.Library()

REMEMBERED = 8192


class MemoNode(template.Node):
    def __init__(self, name: str, fields: list[str], nodelist: NodeList) -> None:
        self.name, self.fields, self.nodelist = name, fields, nodelist
        self.key_of = attrgetter("__class__", *fields)
        self.rendered = lru_cache(REMEMBERED)(self._render)

    def render(self, context: template.Context) -> SafeString:
        language = context.get("LANGUAGE_CODE") or translation.get_language()
        return self.rendered(context.template, language, *self.key_of(context[self.name]))

    def _render(self, page: template.Template, language: str, kind: Any, *values: object) -> SafeString:
        part = kind(**dict.fromkeys(kind._fields) | dict(zip(self.fields, values, strict=True)))
        context = template.Context({self.name: part}, use_l10n=False)
        context.template = page
        return SafeString(" ".join(self.nodelist.render(context).split()))


@register.tag
def memo(parser: Parser, token: Token) -> MemoNode:
    _tag, name, *fields = token.split_contents()
    nodelist = parser.parse(["endmemo"])
    parser.delete_first_token()
    return MemoNode(name, fields, nodelist)
