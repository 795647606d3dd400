from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _


class TablesConfig(AppConfig):
    name = "games.tables"
    verbose_name = _("Tables")

    def ready(self) -> None:
        post_migrate.connect(import_string("games.tables.defaults.add_presets"), sender=self)
