"""What a browser adds to a shuffle. The `shuffle_fields` tag puts both fields in a form."""

from typing import TypedDict

from django.http import HttpRequest


class Share(TypedDict):
    word: str
    promise: str


def share_in(request: HttpRequest) -> Share:
    return Share(word=request.POST.get("word", ""), promise=request.POST.get("promise", ""))
