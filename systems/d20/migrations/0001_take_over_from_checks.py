"""The tables are there already: `checks` made them, and has given them their new names."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.keys


class Migration(migrations.Migration):
    dependencies = [
        ("checks", "0003_hand_over_to_d20"),
        ("campaigns", "0005_any_system"),
        ("characters", "0003_aim_help"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Contest",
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
                        ("is_open", models.BooleanField(default=True)),
                        ("outcome", models.TextField(blank=True)),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("note", models.TextField(blank=True)),
                        (
                            "may_be_social",
                            models.BooleanField(
                                help_text="It began as a social contest, so its first side may use Influence."
                            ),
                        ),
                        ("just_talk", models.BooleanField(default=False)),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="%(class)ss",
                                to="campaigns.campaign",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["pk"],
                        "abstract": False,
                    },
                ),
                migrations.CreateModel(
                    name="Side",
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
                            "opening_data",
                            models.JSONField(
                                help_text="What the form starts from, with the GM's ruling."
                            ),
                        ),
                        (
                            "sealed_data",
                            models.JSONField(
                                help_text="Its terms, once locked. Nobody else's to see.", null=True
                            ),
                        ),
                        (
                            "bid_data",
                            models.JSONField(
                                help_text="What was last locked, to start from after unlocking. Sealed too.",
                                null=True,
                            ),
                        ),
                        (
                            "by_gm",
                            models.BooleanField(
                                default=False, help_text="Last locked for an absent player."
                            ),
                        ),
                        (
                            "held",
                            models.PositiveSmallIntegerField(
                                default=0, help_text="The fee and, once locked, the boost."
                            ),
                        ),
                        (
                            "character",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="characters.character",
                            ),
                        ),
                        (
                            "contest",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="sides",
                                to="d20.contest",
                            ),
                        ),
                        (
                            "skill",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="characters.skill",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Approval",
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
                        ("is_open", models.BooleanField(default=True)),
                        ("outcome", models.TextField(blank=True)),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("attempt_data", models.JSONField()),
                        ("is_social", models.BooleanField()),
                        (
                            "stage",
                            models.CharField(
                                choices=[
                                    ("consent", "Consent"),
                                    ("pending", "Pending"),
                                    ("offered", "Offered"),
                                ],
                                max_length=8,
                            ),
                        ),
                        (
                            "revision",
                            models.PositiveIntegerField(
                                default=0,
                                help_text="Rises with each offer, so that old terms cannot be accepted.",
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="%(class)ss",
                                to="campaigns.campaign",
                            ),
                        ),
                        (
                            "character",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="characters.character",
                            ),
                        ),
                        (
                            "skill",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="characters.skill",
                            ),
                        ),
                        (
                            "target",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="characters.character",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["pk"],
                        "abstract": False,
                        "indexes": [
                            models.Index(
                                condition=models.Q(("is_open", True)),
                                fields=["campaign"],
                                name="open_approvals",
                            )
                        ],
                        "constraints": [
                            models.UniqueConstraint(
                                condition=models.Q(("is_open", True), ("is_social", True)),
                                fields=("character",),
                                name="one_open_social_request",
                            )
                        ],
                    },
                ),
                migrations.AddIndex(
                    model_name="contest",
                    index=models.Index(
                        condition=models.Q(("is_open", True)),
                        fields=["campaign"],
                        name="open_contests",
                    ),
                ),
            ]
        )
    ]
