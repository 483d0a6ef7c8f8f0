from hashlib import blake2b

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def give_keys(apps: Apps, _: object) -> None:
    """Made from the name, by which applied rolls find them, so that no entry is rewritten."""
    characters = apps.get_model("characters", "Character").objects
    for pk, counters in list(characters.values_list("pk", "stored_counters")):
        for counter in counters:
            counter["key"] = blake2b(counter["name"].casefold().encode(), digest_size=8).hexdigest()
            counter["times_set"] = 0
        if counters:
            characters.filter(pk=pk).update(stored_counters=counters)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0006_saved_dice_become_moves"),
    ]

    operations = [
        migrations.CreateModel(
            name="CounterChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("counter", models.CharField(help_text="Its key.", max_length=16)),
                (
                    "roll",
                    models.CharField(
                        blank=True, help_text="The applied entry's key.", max_length=16
                    ),
                ),
                (
                    "value",
                    models.IntegerField(
                        help_text="Beforehand. A replay starts from the first change's."
                    ),
                ),
                ("maximum", models.PositiveIntegerField(help_text="Beforehand.")),
                (
                    "by",
                    models.BigIntegerField(
                        help_text="What was asked for, whether or not it fitted."
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="counter_changes",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [
                    models.Index(fields=["character", "counter"], name="changes_of_a_counter")
                ],
            },
        ),
        migrations.RunPython(give_keys),
    ]
