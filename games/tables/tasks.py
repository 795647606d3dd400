from celery import shared_task

from games.tables import services, thinking
from games.tables.alarms import Due, alarms
from games.tables.models import Table
from games.tables.replay import reviews, uploads


@shared_task
def think(table_id: str, seq: int, at: float, deadline: float) -> None:
    snapshot = Table.objects.filter(pk=table_id, seq=seq).values_list("snapshot", flat=True).first()
    if snapshot and (thought := thinking.think(snapshot, deadline)):
        alarms.set(Due(table_id, seq, thought), at)


@shared_task
def review_next() -> None:
    reviews.review_next()


@shared_task
def forget_uploads() -> None:
    uploads.forget_expired()


@shared_task
def match_seekers() -> None:
    services.match_seekers()
