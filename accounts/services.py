from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.events import GuestRenamed
from accounts.models import NAME_TAKEN, User
from core.events import emit


def register(*, name: str, email: str, password: str, guest: User | None = None) -> User:
    """Make an account, or turn the guest's row into one. Whoever loses a race gets a ValidationError."""
    # Hashing is slow by design, and must not hold SQLite's one write lock.
    hashed = make_password(password)
    try:
        with transaction.atomic():
            user = User.objects.select_for_update().get(pk=guest.pk, is_guest=True) if guest else User()
            user.username, user.email, user.password, user.is_guest = name, email, hashed, False
            user.save()
            if guest:
                emit(GuestRenamed(user))
    except IntegrityError:
        raise ValidationError({"username": NAME_TAKEN}) from None
    except User.DoesNotExist:
        raise ValidationError(_("You have just signed up in another tab. Log in with that name.")) from None
    return user
