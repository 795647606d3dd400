from typing import Any

from django.db import migrations, models


def keep_russian_names(apps: Any, schema_editor: Any) -> None:
    presets = apps.get_model("tables", "Preset").objects.using(schema_editor.connection.alias)
    for preset in presets.exclude(name_ru=""):
        presets.filter(pk=preset.pk).update(translations={"ru": preset.name_ru})


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_a_secret_is_used_once")]

    operations = [
        migrations.AddField("preset", "translations", models.JSONField(default=dict, editable=False)),
        migrations.RunPython(keep_russian_names),
        migrations.RemoveField("preset", "name_ru"),
    ]
