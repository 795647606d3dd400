"""Each deal's outcome, stored once, so that nothing which wants the scores need replay the log."""

from django.db import models
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from games.engine import Outcome

# Stored rows must go on being read, so a new field of `Outcome` needs a default.
OUTCOME = TypeAdapter(Outcome)


class ScoredDeal(models.Model):
    pk = models.CompositePrimaryKey("table", "number")
    table = models.ForeignKey("tables.Table", models.CASCADE, related_name="scored_deals", db_index=False)
    number = models.PositiveSmallIntegerField()
    outcome_values = models.JSONField()
    # How many each seat declared.
    marriages = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.table_id}, deal {self.number}"

    @cached_property
    def outcome(self) -> Outcome:
        return OUTCOME.validate_python(self.outcome_values)
