"""Times the staff's pages at 10,000 and 100,000 games: python -m tools.benchmarks.admin"""

import sys

from tools.benchmarks.pages import measure  # isort: split

from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from tools.benchmarks.population import populate

MOST_GROWTH = 2
PAGES = {
    "ledger": "/admin/accounts/entry/",
    "ledger, a player's name": "/admin/accounts/entry/?q=player777",
    "ledger, a part of a name": "/admin/accounts/entry/?q=грок",
    "ledger, a table": "/admin/accounts/entry/?q=000000000777",
    "ledger, no match": "/admin/accounts/entry/?q=nobody",
    "ledger, adjustments": "/admin/accounts/entry/?kind__exact=adjustment",
    "points accounts": "/admin/accounts/account/",
    "tables": "/admin/tables/table/",
    "tables, finished": "/admin/tables/table/?status__exact=finished",
    "tables, by ID": "/admin/tables/table/?q=000000000777",
    "users": "/admin/accounts/user/",
    "users, a search": "/admin/accounts/user/?q=player777",
    "point flows": "/moderation/flows/",
}


def times(games):
    """The median CPU milliseconds of each page."""
    connection.close()
    cache.clear()
    settings.DATABASES["default"]["NAME"].unlink(missing_ok=True)
    call_command("migrate", verbosity=0)
    populate(players=games // 10, results=3 * games, live_tables=30)
    User.objects.filter(pk=1).update(is_staff=True, is_superuser=True)
    return {name: measure(User.objects.get(pk=1), path)[1] for name, path in PAGES.items()}


if __name__ == "__main__":
    small, large = times(10_000), times(100_000)
    print(f"{'CPU ms':30}{'10,000':>8}{'100,000':>9}")
    for name in PAGES:
        print(f"{name:30}{small[name]:8.0f}{large[name]:9.0f}")
    if any(large[name] > MOST_GROWTH * small[name] for name in PAGES):
        sys.exit(f"A page grew more than {MOST_GROWTH} times.")
