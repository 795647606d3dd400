from typing import Any

from django.db import migrations


def enqueue_waiting_emails(apps: Any, schema_editor: object) -> None:
    job = apps.get_model("core", "Job")
    job.objects.bulk_create(
        job(name="accounts.send_email", key=str(email.pk), due_at=email.due_at)
        for email in apps.get_model("accounts", "Email").objects.order_by("pk")
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_log_cancelled_tournaments"), ("core", "0001_initial")]

    operations = [
        migrations.RenameModel("Letter", "Email"),
        migrations.RunPython(enqueue_waiting_emails, migrations.RunPython.noop),
        migrations.RemoveField("email", "due_at"),
    ]
