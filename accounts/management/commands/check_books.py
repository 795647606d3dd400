from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts import audit
from accounts.models import Account, Entry


class Command(BaseCommand):
    help = "Prove that the books of play points balance, or name what does not."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Accounts: {Account.objects.count()}. Entries: {Entry.objects.count()}.")
        if faults := audit.faults():
            raise CommandError("\n".join(["The books do not balance.", *faults]))
        self.stdout.write("Each balance equals the sum of its entries.")
        self.stdout.write("The balances sum to zero.")
        self.stdout.write("No balance but the house's is below zero.")
        self.stdout.write(self.style.SUCCESS("The books balance."))
