import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models.users


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("answer", models.BinaryField(null=True)),
            ],
            options={"default_permissions": ()},
        ),
        migrations.AddField(
            model_name="user",
            name="search_key",
            field=accounts.models.users.DerivedNameField(
                db_index=True, default="", editable=False, max_length=60
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="user",
            name="successor",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="predecessors",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
