import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0007_removed_pictures"),
    ]

    operations = [
        migrations.CreateModel(
            name="Picture",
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
                (
                    "by_player",
                    models.BooleanField(default=False, help_text="It counts against their limit."),
                ),
                (
                    "after_entry",
                    models.BigIntegerField(default=0, help_text="The latest entry when it came."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("width", models.PositiveSmallIntegerField()),
                ("height", models.PositiveSmallIntegerField()),
                ("size", models.PositiveIntegerField(help_text="The bytes of `whole`.")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "unsaved_by",
                    models.ForeignKey(
                        help_text="Until its form is saved.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.seat",
                    ),
                ),
                ("thumbnail", models.BinaryField()),
                ("whole", models.BinaryField()),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
