from django.apps import AppConfig

from portal.celery import app as celery_app


class PortalConfig(AppConfig):
    name = "portal"

    def ready(self) -> None:
        # Shared tasks are sent from many threads, each of which would otherwise find an unconfigured app.
        celery_app.set_default()
