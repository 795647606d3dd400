from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_downtime_is_noted_once")]

    # Only the default tournament had one, and the catalogue has it now.
    operations = [migrations.RemoveField("tournament", "name_ru")]
