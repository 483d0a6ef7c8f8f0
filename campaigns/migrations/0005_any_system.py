from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_state_and_receipt_time"),
    ]

    operations = [
        migrations.AlterField(
            model_name="campaign",
            name="system",
            field=models.CharField(max_length=16),
        ),
    ]
