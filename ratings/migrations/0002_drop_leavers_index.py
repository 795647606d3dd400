from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="result",
            name="result_of_leaver",
        ),
    ]
