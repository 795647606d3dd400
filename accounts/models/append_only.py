"""Rows that are written once: the ledger's entries and the moderators' log."""

from collections.abc import Iterable
from typing import Any, NoReturn, TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


class RowIsFinal(TypeError):
    def __init__(self, model: type[models.Model]) -> None:
        super().__init__(f"{model._meta.label} is never edited or deleted. Correct one row with another.")


class AppendOnlyQuerySet(models.QuerySet[M]):
    def update(self, **values: Any) -> NoReturn:
        raise RowIsFinal(self.model)

    def delete(self) -> NoReturn:
        raise RowIsFinal(self.model)

    def bulk_create(self, objs: Iterable[M], *args: Any, **options: Any) -> list[M]:
        if options.get("update_conflicts"):
            raise RowIsFinal(self.model)
        return super().bulk_create(objs, *args, **options)


class AppendOnly(models.Model):
    """A subclass's base manager must come from an `AppendOnlyQuerySet`."""

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if self.pk is not None:
            raise RowIsFinal(type(self))
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise RowIsFinal(type(self))
