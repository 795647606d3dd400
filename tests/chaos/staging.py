"""The club that chaos is let loose on."""

from datetime import timedelta
from itertools import cycle, islice

from django.utils import timezone

from accounts.models import User
from games.bots import Level
from games.engine import Conventions
from games.tables.domain.clock import Clock
from games.tables.models import Preset
from games.tables.models.terms import ME, OPEN, Terms
from games.tables.services import open_table
from games.tournaments import services
from games.tournaments.models import Tournament
from tests import staging

TURN, BANK = 5, 1
SLEEPER = "sleeper"


def open_club(regulars, entrants, rounds, games):
    """Returns everyone's credentials, and the staked tables that wait for players, each with its host."""
    everyone = staging.people([*regulars, *entrants, SLEEPER])
    # No host is offered a stake on a game this short. Here it makes faults fall on many payouts.
    terms = Terms(conventions=Conventions(deal_limit=1), clock=Clock(TURN, BANK), stake=10, is_rated=True)
    hosts = islice(cycle(User.objects.filter(username__in=regulars)), games)
    tables = [
        [open_table(host=host, seats=[ME, OPEN, OPEN], terms=terms).pk, host.username] for host in hosts
    ]
    _plan_tournament(entrants, rounds)
    return everyone, tables


def _plan_tournament(entrants, rounds):
    preset = Preset.objects.default()
    Tournament.objects.all().delete()
    start = timezone.now() + timedelta(seconds=3)
    event = Tournament.objects.create(
        name="Chaos",
        preset=preset,
        convention_values=preset.convention_values,
        clock_text=f"{TURN}+{BANK}",
        rounds=rounds,
        deals=1,
        fee=50,
        is_rated=True,
        needs_check_in=False,
        starts_at=start,
    )
    for user in User.objects.filter(username__in=entrants):
        services.join(tournament_id=event.pk, user=user)
    services.add_computers(tournament_id=event.pk, count=2, level=Level.HARD)
    Tournament.objects.update(due_at=start)
