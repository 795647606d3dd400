"""The figures that tables' seats copy from results, and that a rebuild must keep true."""

from django.apps.registry import Apps
from django.db.models import Exists, OuterRef, Subquery


def refresh_seats(apps: Apps) -> None:
    """Models come from `apps`, since tables are a higher app, and a migration has models of its own."""
    results = apps.get_model("ratings", "Result")._default_manager.filter(
        game__key=OuterRef("table_id"), seat=OuterRef("index"), rating__isnull=False
    )
    outdated = results.exclude(rating=OuterRef("rating"), rating_change=OuterRef("rating_change"))
    apps.get_model("tables", "Seat")._default_manager.filter(Exists(outdated)).update(
        rating=Subquery(results.values("rating")), rating_change=Subquery(results.values("rating_change"))
    )
