from typing import Any

from django.core.management.base import BaseCommand

from ratings.rebuilding import rebuild


class Command(BaseCommand):
    help = "Rebuild all ratings, statistics and leaderboards from the results of finished games."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Ratings and leaderboards are rebuilt. Games replayed: {rebuild()}.")
