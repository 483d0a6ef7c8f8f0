from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0013_about"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="came_from",
            field=models.CharField(
                blank=True, help_text="Of a copy, its original's fingerprint.", max_length=16
            ),
        ),
    ]
