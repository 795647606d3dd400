"""Why things happened to a table that its players did not ask for. Each label is what they are told."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class CasualReason(models.TextChoices):
    """Why a game that might have been rated is not."""

    GUEST = "guest", _("This game is casual, because a guest plays in it.")
    LEAVER = "leaver", _("This game is casual, because a player is waiting after leaving other games.")
    DAILY_LIMIT = (
        "daily_limit",
        _("This game is casual, because only three games a day among the same players count."),
    )
    COMPUTERS = "computers", _("This game is casual, because computer players filled its seats.")
    HINT = "hint", _("This game is casual, because a hint was taken.")
    RESTORED = (
        "restored",
        _("The portal was restored from a backup, so these cards may be known. This game does not count."),
    )


class CallOffReason(models.TextChoices):
    NO_SHOW = "no_show", _("A player did not come to the table.")
    UNUSED = "unused", _("Nobody took the open seats within an hour.")
    UNFILLED = "unfilled", _("Nobody took the open seats within 30 days.")
    PAUSED = "paused", _("It stayed paused for 30 days.")
    DESERTED = "deserted", _("Everyone left before a deal was scored.")
    RESTORED = "restored", _("The portal was restored from a backup, so its cards may already be known.")


class LeaveReason(models.TextChoices):
    """How a person lost their seat without giving it up."""

    AWAY = "away", _("You were away for five minutes, so you lost your seat.")
    MISSED = "missed", _("You missed three moves in a row, so you lost your seat.")
    IDLE = "idle", _("You made no move for seven days, so you lost your seat.")
    NO_SHOW = "no_show", _("You did not come to the table, so you lost your seat.")
