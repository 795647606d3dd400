"""Short ways to make players and finished games."""

from uuid import uuid4

from django.utils import timezone

from accounts.models import User
from ratings.models import Period, Pool, Standing
from ratings.services import Finisher, record_game


def players(*names):
    return User.objects.bulk_create(User(username=name) for name in names)


def finisher(player, place, **figures):
    who = {"bot": player} if isinstance(player, str) else {"user_id": player.pk}
    return Finisher(place=place, **{"score": 1000 // place, **who, **figures})


def finish(*order, pool=Pool.FULL, rated=True, at=None, key=None):
    """Record a game. Each of `order` is a user, a computer's level, or a whole Finisher."""
    return record_game(
        key=key or uuid4().hex[:12],
        pool=pool,
        is_rated=rated,
        finished_at=at or timezone.now(),
        finishers=[
            each if isinstance(each, Finisher) else finisher(each, place)
            for place, each in enumerate(order, 1)
        ],
    )


def ladder(figures):
    """A leaderboard of active players of full games, each with one figure for every measure."""
    users, month = players(*figures), Period.MONTH.key(timezone.now())
    Standing.objects.bulk_create(
        Standing(
            user=user,
            pool=Pool.FULL,
            period="all",
            last_month=month,
            rating=figure,
            points=figure,
            wins=figure,
        )
        for user, figure in zip(users, figures.values(), strict=True)
    )
    return users
