from celery import shared_task

from games.replay import reviews, uploads


@shared_task
def review_next() -> None:
    reviews.review_next()


@shared_task
def forget_uploads() -> None:
    uploads.forget_expired()
