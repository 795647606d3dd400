from accounts.models.points import Account, Entry, EntryIsFinal, Kind
from accounts.models.users import NAME_TAKEN, NameKeyField, User, UserManager

__all__ = ["NAME_TAKEN", "Account", "Entry", "EntryIsFinal", "Kind", "NameKeyField", "User", "UserManager"]
