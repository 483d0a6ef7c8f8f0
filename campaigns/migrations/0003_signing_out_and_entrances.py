import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_seat_choices"),
    ]

    operations = [
        migrations.CreateModel(
            name="HostSignOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("spared", models.CharField(max_length=64)),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="sign_outs",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Rises when a browser is signed out, so each socket asks in again.",
            ),
        ),
        migrations.AddField(
            model_name="knock",
            name="browser",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="link",
            name="used_by",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="seat",
            name="sign_outs",
            field=models.PositiveIntegerField(
                default=0, help_text="A browser that took the seat at a lower count has lost it."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="spared",
            field=models.CharField(
                blank=True, help_text="The browser that signed the others out.", max_length=64
            ),
        ),
        migrations.CreateModel(
            name="Entrance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(max_length=64)),
                (
                    "form",
                    models.CharField(
                        blank=True,
                        help_text="For a new campaign, the digest of the form that made it.",
                        max_length=64,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrances",
                        to="campaigns.seat",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("browser"),
                        models.F("form"),
                        condition=models.Q(("form", ""), _negated=True),
                        name="one_campaign_a_form",
                    )
                ],
            },
        ),
    ]
