from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_unseen_whispers"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="removed_pictures",
            field=models.JSONField(
                default=list, help_text="The keys of those that old cards name, and must not draw."
            ),
        ),
    ]
