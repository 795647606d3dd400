"""A club with a little of everything, for moving."""

from accounts import ledger
from accounts.models import User
from games.tables.models import Preset, Table
from tests import staging
from tests.games.tables.tables import NAMES, finish, move, table_of


def old_club():
    """Returns the people's credentials, and the ids of a casual and a staked game that they are playing."""
    credentials = staging.people(NAMES[:3])
    people = list(User.objects.order_by("pk"))
    # Its presets are not those that a new database gets, nor under the same ids.
    Preset.objects.filter(name="Quick").delete()
    Preset.objects.create(name="Friday", translations={"ru": "Пятница\t\\N"})
    ledger.adjust(user=people[0], change=7, reason="Приз «вечера»", author=people[1])
    finish(table_of(people, stake=100, is_rated=True))
    return credentials, move(table_of(people)).pk, move(table_of(people, stake=50, is_rated=True)).pk


def finish_and_grow(table_id):
    """Ends the game, which adds to the results. Gives the ids of a new user and preset."""
    finish(Table.objects.get(pk=table_id))
    return User.objects.create_user("Newcomer").pk, Preset.objects.create(name="Saturday").pk
