from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="audiences",
            field=models.JSONField(
                default=dict, help_text="Who sees its rolls, by character key, where it has chosen."
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="playing",
            field=models.CharField(
                blank=True, help_text="The character that its room opens on.", max_length=16
            ),
        ),
    ]
