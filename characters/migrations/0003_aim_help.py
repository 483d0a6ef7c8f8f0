from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_movement_turn"),
    ]

    operations = [
        migrations.AlterField(
            model_name="skill",
            name="aim",
            field=models.CharField(
                default="U", help_text="U for the world, T for a creature, or T/U.", max_length=3
            ),
        ),
    ]
