"""Arrivals and imports keep their rows, in tables that the transfer app takes over."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("config", "0001_initial")]

    operations = [
        migrations.AlterModelTable("arrival", "transfer_arrival"),
        migrations.AlterModelTable("importing", "transfer_importing"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name) for name in ("Arrival", "Importing")]
        ),
    ]
