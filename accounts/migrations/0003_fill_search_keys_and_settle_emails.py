from typing import Any

from django.db import migrations
from django.db.models import F, Value
from django.db.models.functions import Replace


def fill_search_keys(apps: Any, schema_editor: Any) -> None:
    key: Any = F("name_key")
    for letter, plain in zip("ёşţ", "еșț", strict=True):
        key = Replace(key, Value(letter), Value(plain))
    apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias).update(search_key=key)


def settle_emails(apps: Any, schema_editor: Any) -> None:
    """A person's own changes kept `User.email` equal to their primary address. Staff changed only one."""
    alias = schema_editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(alias)
    addresses = apps.get_model("account", "EmailAddress").objects.using(alias)
    log = apps.get_model("admin", "LogEntry").objects.using(alias)
    edited = set(log.filter(content_type__model="emailaddress").values_list("object_id", flat=True))
    removed = log.filter(content_type__model="emailaddress", action_flag=3)
    struck_off = set(removed.values_list("object_repr", flat=True))
    concerned = users.exclude(email="") | users.filter(pk__in=addresses.values("user"))
    for user_id, typed in list(concerned.order_by("pk").values_list("pk", "email")):
        own, email = addresses.filter(user_id=user_id), typed.lower()
        best = own.order_by("-verified", "-primary", "pk").first()
        if best and best.verified and str(best.pk) in edited:
            # Staff edited the address itself, and not the user.
            email = best.email
        elif email != (own.filter(primary=True).values_list("email", flat=True).first() or ""):
            own.delete()
            if email:
                is_doubtful = email in struck_off or addresses.filter(email=email, verified=True).exists()
                addresses.create(user_id=user_id, email=email, primary=True, verified=not is_doubtful)
        if email != typed:
            users.filter(pk=user_id).update(email=email)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_search_keys_successors_submissions"),
        ("account", "0009_emailaddress_unique_primary_email"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [
        migrations.RunPython(fill_search_keys, migrations.RunPython.noop),
        migrations.RunPython(settle_emails, migrations.RunPython.noop),
    ]
