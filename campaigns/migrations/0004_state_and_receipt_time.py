import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models


def mark_the_deleted(apps: Apps, _: object) -> None:
    """Deleting, and an import that never finished, left neither a seat nor an invitation."""
    campaigns = apps.get_model("campaigns", "Campaign").objects
    campaigns.filter(invitation=None).exclude(seats__removed=False).update(state="deleted")


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_signing_out_and_entrances"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="state",
            field=models.CharField(
                choices=[("importing", "Importing"), ("ready", "Ready"), ("deleted", "Deleted")],
                default="ready",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="receipt",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.RunPython(mark_the_deleted, migrations.RunPython.noop),
    ]
