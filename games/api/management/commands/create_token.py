from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.models import User
from accounts.names import tidy_name, validate_name
from games.api.services import issue_token
from games.tournaments.models import permission_to_organise


class Command(BaseCommand):
    help = "Print a new API token for NAME, making the account if there is none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--organiser", action="store_true", help="let the account organise tournaments")

    def handle(self, *, name: str, organiser: bool, **options: Any) -> None:
        try:
            with transaction.atomic():
                user = self.account(tidy_name(name))
                if organiser:
                    user.user_permissions.add(permission_to_organise())
                secret = issue_token(user=user, name="create_token")
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        self.stdout.write(f"A token for {user.username}. It will not be shown again:")
        self.stdout.write(secret)

    def account(self, name: str) -> User:
        # Bytes that the terminal's encoding cannot read are no name, and no query either.
        user = User.objects.named(name).first() if name.isprintable() else None
        if user is None:
            validate_name(name, may_be_program=True)
            User(username=name).validate_unique()
            return User.objects.create_user(name)
        if user.is_guest or not user.is_active:
            raise CommandError(f"{user.username} is a guest or has been deactivated, and can have no token.")
        return user
