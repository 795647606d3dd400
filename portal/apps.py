from django.apps import AppConfig
from django.utils.module_loading import import_string

from core import events
from portal.celery import app as celery_app


class PortalConfig(AppConfig):
    name = "portal"

    def ready(self) -> None:
        # Shared tasks are sent from many threads, each of which would otherwise find an unconfigured app.
        celery_app.set_default()
        events.wire(import_string("portal.wiring.HANDLERS"))
