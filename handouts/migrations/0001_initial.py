import django.db.models.deletion
from django.db import migrations, models

import campaigns.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0007_removed_pictures"),
    ]

    operations = [
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=campaigns.keys.new_key, editable=False, max_length=16, unique=True
                    ),
                ),
                ("picture", models.CharField(blank=True, help_text="Its key.", max_length=16)),
                ("title", models.CharField(max_length=60)),
                ("text", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="handouts",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Showing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.entry",
                    ),
                ),
                (
                    "handout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="showings",
                        to="handouts.handout",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        help_text="None: everyone.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["entry_id"],
            },
        ),
    ]
