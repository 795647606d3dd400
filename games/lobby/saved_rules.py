"""Rules that a person keeps under a name."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games.engine import Conventions
from games.lobby.models import SavedRules, changes_from
from games.tables.models import Preset

MAX_SAVED_RULES = 20


@transaction.atomic
def save_rules(*, user: User, name: str, preset: Preset, conventions: Conventions) -> SavedRules:
    """They replace any that have this name."""
    # The person's row is the lock, so that two tabs cannot both take the last place.
    User.objects.select_for_update().get(pk=user.pk)
    if user.saved_rules.exclude(name=name).count() >= MAX_SAVED_RULES:
        message = _(
            "You may keep %(count)d sets of rules. Delete one, or save these under a name that you have."
        )
        raise Refused(message % {"count": MAX_SAVED_RULES}, field="rules_name")
    values = {"preset": preset, "changes": changes_from(preset, conventions)}
    return user.saved_rules.update_or_create(name=name, defaults=values)[0]


def delete_rules(*, user_id: int | None, rules_id: int) -> None:
    SavedRules.objects.filter(user=user_id, pk=rules_id).delete()


@transaction.atomic
def move_saved_rules(*, guest: User, account: User) -> None:
    """Where both have a name, the guest's rules are the later ones."""
    account.saved_rules.filter(name__in=guest.saved_rules.values("name")).delete()
    guest.saved_rules.update(user=account)
