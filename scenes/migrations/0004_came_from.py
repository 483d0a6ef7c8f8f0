from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scenes", "0003_scene_part"),
    ]

    operations = [
        migrations.AddField(
            model_name="scene",
            name="came_from",
            field=models.CharField(
                blank=True, help_text="Of a copy, its original's fingerprint.", max_length=16
            ),
        ),
    ]
