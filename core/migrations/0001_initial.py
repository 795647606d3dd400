from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("key", models.CharField(blank=True, max_length=40)),
                ("due_at", models.DateTimeField(db_index=True)),
                ("lease", models.UUIDField(null=True)),
                ("slot", models.PositiveSmallIntegerField(null=True)),
                ("attempts", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("lease__isnull", False)),
                        fields=("name", "key"),
                        name="a_job_runs_once_at_a_time",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("slot__isnull", False)),
                        fields=("name", "slot"),
                        name="one_job_in_each_slot",
                    ),
                ],
            },
        ),
    ]
