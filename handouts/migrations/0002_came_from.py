from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("handouts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="handout",
            name="came_from",
            field=models.CharField(
                blank=True, help_text="Of a copy, its original's fingerprint.", max_length=16
            ),
        ),
    ]
