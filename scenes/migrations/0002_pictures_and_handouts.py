from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("handouts", "0001_initial"),
        ("scenes", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="scene",
            name="handouts",
            field=models.ManyToManyField(related_name="scenes", to="handouts.handout"),
        ),
        migrations.AddField(
            model_name="scene",
            name="picture",
            field=models.CharField(blank=True, help_text="Its key.", max_length=16),
        ),
    ]
