from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_removed_pictures")]

    operations = [
        migrations.AddField(
            model_name="presence",
            name="is_hidden",
            field=models.BooleanField(
                default=False,
                help_text="Every page that the seat has on this process is out of sight.",
            ),
        ),
    ]
