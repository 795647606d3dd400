from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0010_clubs"),
    ]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="purpose",
            field=models.CharField(
                choices=[("ordinary", "Ordinary"), ("tournament", "Tournament"), ("daily", "Daily")],
                default="ordinary",
                max_length=10,
            ),
        ),
    ]
