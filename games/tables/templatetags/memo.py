"""`{% memo plate player score %}…{% endmemo %}` renders its body once for each value of those attributes.

The body sees `plate` with only the attributes that are named, and no other variable, so whatever it
shows is part of the key.
"""

from functools import lru_cache
from types import SimpleNamespace

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils import translation
from django.utils.safestring import SafeString

register = template.Library()

REMEMBERED = 8192


class MemoNode(template.Node):
    def __init__(self, name: str, attributes: list[str], nodelist: NodeList) -> None:
        self.name, self.attributes, self.nodelist = name, attributes, nodelist
        self.rendered = lru_cache(REMEMBERED)(self._render)

    def render(self, context: template.Context) -> SafeString:
        whole = context[self.name]
        language = context.get("LANGUAGE_CODE") or translation.get_language()
        return self.rendered(context.template, language, *(getattr(whole, each) for each in self.attributes))

    def _render(self, page: template.Template, language: str, *values: object) -> SafeString:
        part = SimpleNamespace(**dict(zip(self.attributes, values, strict=True)))
        context = template.Context({self.name: part}, use_l10n=False)
        with context.bind_template(page):
            return SafeString(" ".join(self.nodelist.render(context).split()))


@register.tag
def memo(parser: Parser, token: Token) -> MemoNode:
    _tag, name, *attributes = token.split_contents()
    nodelist = parser.parse(["endmemo"])
    parser.delete_first_token()
    return MemoNode(name, attributes, nodelist)
