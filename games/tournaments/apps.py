from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "games.tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        post_migrate.connect(import_string("games.tournaments.defaults.add_daily_tournament"), sender=self)
