from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0009_met_and_stem"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="picture",
            field=models.CharField(blank=True, help_text="Its key.", max_length=16),
        ),
    ]
