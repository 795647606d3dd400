from typing import Any

from django.core.management import BaseCommand

from portal.backups import aftermath


class Command(BaseCommand):
    help = "Says that the database was put back by hand. The next start calls off the games that count."

    def handle(self, *args: Any, **options: Any) -> None:
        aftermath.mark()
        self.stdout.write("The next start calls off the games in play that count.")
