import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("discord", "0001_initial")]

    operations = [
        migrations.RenameField("webhook", "due_at", "rests_from"),
        migrations.AlterField(
            "webhook",
            "rests_from",
            models.DateTimeField(
                default=django.utils.timezone.now, help_text="The last claim or answer."
            ),
        ),
        migrations.AddField(
            "webhook",
            "rest_seconds",
            models.FloatField(default=0, help_text="For this long, nothing is sent."),
        ),
    ]
