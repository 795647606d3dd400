from collections.abc import Collection, Iterable
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Case, Q, Subquery, When
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import emails, names, terms
from accounts.models.site import AdminKey

NAME_TAKEN = _("This name is taken, or looks just like one that is. Choose another.")
DERIVED_NAMES = {
    "name_key": names.name_key,
    "search_key": names.search_key,
    "name_outline": names.name_outline,
}


class DerivedNameField(models.CharField[str, str]):
    """Worked out from the row's name, by `save` and `bulk_create` alike."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        value = DERIVED_NAMES[self.attname](model_instance.username)
        setattr(model_instance, self.attname, value)
        return value


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The one user with this name, in whatever case and with е or ё. The very spelling goes first."""
        alike = self.filter(search_key=names.search_key(name))
        nearest = alike.order_by(Case(When(name_key=names.name_key(name), then=0), default=1), "pk")
        return self.filter(pk=Subquery(nearest.values("pk")[:1]))

    def shown_as(self, name: str) -> models.QuerySet["User"]:
        """The user whose public page has this name. A deleted account has none."""
        return self.named(name).filter(deleted_at=None)

    def matching(self, part: str) -> models.QuerySet["User"]:
        return self.filter(search_key__contains=names.search_key(part))

    def with_email(self, email: str) -> models.QuerySet["User"]:
        """The user who has confirmed this address. Others may have typed it."""
        return self.filter(emailaddress__email=email.lower(), emailaddress__verified=True)

    def known_as(self, login: str) -> models.QuerySet["User"]:
        return self.with_email(login) if "@" in login else self.named(login)

    def resembling(self, name: str) -> models.QuerySet["User"]:
        """Those who have this name, or one that it could pass for."""
        return self.filter(Q(search_key=names.search_key(name)) | Q(name_outline=names.name_outline(name)))

    def banned(self) -> models.QuerySet["User"]:
        return self.filter(banned_until__gt=timezone.now())

    def deleted(self) -> models.QuerySet["User"]:
        return self.filter(deleted_at__isnull=False)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    @transaction.atomic
    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        # `createsuperuser` looks only for the very name.
        User(username=username).validate_unique()
        emails.check_free(email := (email or "").lower())
        user = super().create_superuser(username, email, password, **fields)
        emails.vouch_for(user_id=user.pk, email=email)
        AdminKey.objects.all().delete()
        return user


class User(auth.AbstractUser):
    """A person: registered, or a guest who has only a session."""

    username = models.CharField(
        _("name"),
        max_length=names.MAX_STORED_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    # SQLite folds the case of ASCII only, so Python does the folding. It may triple a letter.
    name_key = DerivedNameField(max_length=3 * names.MAX_STORED_LENGTH, unique=True, editable=False)
    # Not unique: a few older names differ only by е and ё, and each of them keeps its owner.
    search_key = DerivedNameField(max_length=3 * names.MAX_STORED_LENGTH, db_index=True, editable=False)
    name_outline = DerivedNameField(max_length=3 * names.MAX_STORED_LENGTH, unique=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False)
    # The account that this guest has logged in to.
    successor = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="predecessors"
    )
    # These are learned from their browser, and are blank until then.
    language = models.CharField(max_length=10, blank=True, editable=False, default="")
    has_picked_language = models.BooleanField(default=False, editable=False)
    time_zone = models.CharField(max_length=64, blank=True, editable=False, default="")
    muted_until = models.DateTimeField(null=True, editable=False)
    banned_until = models.DateTimeField(null=True, editable=False)
    # The row outlives the account, because the ledger and other people's games point to it.
    deleted_at = models.DateTimeField(null=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    class Meta(auth.AbstractUser.Meta):
        indexes = [
            models.Index(
                fields=["banned_until"], condition=Q(banned_until__isnull=False), name="users_banned"
            ),
            models.Index(fields=["deleted_at"], condition=Q(deleted_at__isnull=False), name="users_deleted"),
        ]

    def __str__(self) -> str:
        return self.display_name

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        if update_fields is not None and "username" in (update_fields := set(update_fields)):
            update_fields.update(DERIVED_NAMES)
        super().save(update_fields=update_fields, **options)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.tidy_name(username) if isinstance(username, str) else username

    @property
    def display_name(self) -> str:
        return names.display_name(self.username)

    @property
    def nickname(self) -> str:
        return names.nickname_in(self.username)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def is_muted(self) -> bool:
        return terms.is_running(self.muted_until)

    @property
    def is_banned(self) -> bool:
        return terms.is_running(self.banned_until)

    @property
    def mute_term(self) -> str:
        return terms.in_words(self.muted_until, self.zone) if self.muted_until and self.is_muted else ""

    @property
    def ban_term(self) -> str:
        return terms.in_words(self.banned_until, self.zone) if self.banned_until and self.is_banned else ""

    @property
    def mute_notice(self) -> str:
        return gettext("A moderator has muted you %(term)s.") % {"term": self.mute_term}

    @property
    def ban_notice(self) -> str:
        return gettext("A moderator has banned you %(term)s.") % {"term": self.ban_term}

    def get_full_name(self) -> str:
        return self.display_name

    def get_short_name(self) -> str:
        return self.display_name

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        super().clean_fields(self._with_kept_name(exclude))

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        exclude = self._with_kept_name(exclude)
        if "username" not in exclude and User.objects.resembling(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": ValidationError(NAME_TAKEN, code="unique")})
        super().validate_unique(exclude)

    def _with_kept_name(self, exclude: Collection[str] | None) -> set[str]:
        """A name is judged when it is chosen. Guests and programs have ones that nobody may choose."""
        is_kept = self.pk and User.objects.filter(pk=self.pk, username=self.username).exists()
        return {*(exclude or ()), *(["username"] if is_kept else [])}
