"""What a browser adds to a shuffle. The `shuffle_fields` tag puts both fields in a form."""

from typing import TypedDict

from django.http import HttpRequest


class ShuffleFields(TypedDict):
    word: str
    promise: str


def share_in(request: HttpRequest) -> ShuffleFields:
    return ShuffleFields(word=request.POST.get("word", ""), promise=request.POST.get("promise", ""))
