"""What a browser adds to a shuffle. The `shuffle_fields` tag puts both fields in a form."""

from typing import TypedDict

from django.http import HttpRequest


class ShuffleFields(TypedDict):
    word: str
    token: str


def client_seed_in(request: HttpRequest) -> ShuffleFields:
    return ShuffleFields(word=request.POST.get("word", ""), token=request.POST.get("seed_token", ""))
