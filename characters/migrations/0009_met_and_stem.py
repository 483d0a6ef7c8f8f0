from django.apps.registry import Apps
from django.db import migrations, models

from characters.met import mark_met


def mark_all_met(apps: Apps, _: object) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        mark_met(campaign.characters.all(), campaign.entries.all())


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0008_public_pools"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="met",
            field=models.BooleanField(
                default=False, help_text="Players have seen this NPC's name."
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="stem",
            field=models.CharField(
                blank=True, help_text="What it was numbered from, if it was.", max_length=60
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="in_running_scene",
            field=models.BooleanField(
                default=False,
                help_text="Off stage, it is in the wings. So it can be with no scene, too.",
            ),
        ),
        migrations.RunPython(mark_all_met, migrations.RunPython.noop),
    ]
