import datetime

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_true_results")]

    operations = [
        # The timer was last known to be running then, so the upgrade's own downtime is given back.
        migrations.RenameField("tournament", "seen_at", "waiting_since"),
        migrations.RemoveField("tournament", "forgiven_until"),
        migrations.AddField(
            "tournament", "downtime", models.DurationField(default=datetime.timedelta, editable=False)
        ),
    ]
