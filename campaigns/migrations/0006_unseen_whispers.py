from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_any_system"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="unseen_whispers",
            field=models.JSONField(default=list, help_text="Their entries’ keys."),
        ),
    ]
