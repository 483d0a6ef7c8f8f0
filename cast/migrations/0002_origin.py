import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cast", "0001_initial"),
        ("characters", "0009_met_and_stem"),
    ]

    operations = [
        migrations.CreateModel(
            name="Origin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "scene",
                    models.CharField(blank=True, help_text="The row's first.", max_length=60),
                ),
                (
                    "order",
                    models.PositiveSmallIntegerField(
                        help_text="Among rows of that name and scene."
                    ),
                ),
                ("content", models.TextField(help_text="A fingerprint of the row's other cells.")),
                (
                    "note",
                    models.TextField(
                        blank=True, help_text="A fingerprint of the last note that it brought."
                    ),
                ),
                (
                    "npc",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
        ),
    ]
