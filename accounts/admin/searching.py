from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from accounts import names

M = TypeVar("M", bound=Model)


class NameSearchAdmin(admin.ModelAdmin[M]):
    """For `search_fields` that name a user's `search_key`: the query is folded as the key was."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        return super().get_search_results(request, queryset, names.search_key(search_term))
