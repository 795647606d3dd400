"""Lists that take no longer as their tables grow."""

from functools import cached_property
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)

PAGES_AHEAD = 10


class NearSightedPaginator(Paginator[Any]):
    """Counts only some pages beyond the one that is read. Any page can still be reached."""

    def __init__(self, rows: QuerySet[Any], per_page: int, *, page: int) -> None:
        super().__init__(rows, per_page)
        self._rows, self._horizon = rows, (page + PAGES_AHEAD) * per_page

    @cached_property
    def count(self) -> int:
        return self._rows.order_by().values("pk")[: self._horizon].count()

    @property
    def has_more(self) -> bool:
        return self.count == self._horizon


class LongListAdmin(admin.ModelAdmin[M]):
    """Its ordering and its search must each have an index."""

    change_list_template = "admin/long_list.html"
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *args: Any, **options: Any
    ) -> Paginator[Any]:
        page = request.GET.get(PAGE_VAR, "")[:9]
        return NearSightedPaginator(queryset, per_page, page=int(page) if page.isdecimal() else 1)
