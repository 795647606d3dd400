from celery import shared_task

from games.lobby import matching


@shared_task
def match_seekers() -> None:
    matching.match_seekers()
