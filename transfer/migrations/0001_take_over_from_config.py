"""The tables are there already: `config` made them, and has given them their new names."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.keys


class Migration(migrations.Migration):
    dependencies = [
        ("config", "0002_hand_over_to_transfer"),
        ("campaigns", "0005_any_system"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Arrival",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "key",
                            models.CharField(
                                default=campaigns.keys.new_key,
                                editable=False,
                                max_length=16,
                                unique=True,
                            ),
                        ),
                        (
                            "character",
                            models.JSONField(help_text="As in its file, already vetted."),
                        ),
                        (
                            "seat",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="arrivals",
                                to="campaigns.seat",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Importing",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "campaign",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="importing",
                                to="campaigns.campaign",
                            ),
                        ),
                    ],
                ),
            ]
        )
    ]
