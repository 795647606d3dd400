from collections.abc import Collection, Iterable
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts import names

NAME_TAKEN = _("This name is taken. Choose another.")


class NameKeyField(models.CharField[str, str]):
    """The key of the row's name, kept in step by `save` and `bulk_create` alike."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = names.name_key(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """The user with this name, in whatever case."""
        return self.filter(name_key=names.name_key(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    """A person: registered, or a guest who has only a session."""

    username = models.CharField(
        _("name"),
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    # SQLite folds the case of ASCII only, so Python does the folding. It may triple a letter.
    name_key = NameKeyField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.display_name

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        if update_fields is not None and "username" in (update_fields := set(update_fields)):
            update_fields.add("name_key")
        super().save(update_fields=update_fields, **options)

    @property
    def display_name(self) -> str:
        return names.display_name(self.username)

    def get_full_name(self) -> str:
        return self.display_name

    def get_short_name(self) -> str:
        return self.display_name

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        # A guest's name is one that nobody may choose.
        super().clean_fields({*(exclude or ()), "username"} if self.is_guest else exclude)

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        if (
            "username" not in (exclude or ())
            and User.objects.named(self.username).exclude(pk=self.pk).exists()
        ):
            raise ValidationError({"username": ValidationError(NAME_TAKEN, code="unique")})
        super().validate_unique(exclude)
