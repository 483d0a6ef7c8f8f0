"""Approvals and contests keep their rows, in tables that the d20 app takes over."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("checks", "0002_side_last_bid")]

    operations = [
        migrations.RemoveIndex("request", "open_requests"),
        migrations.AddIndex(
            "request",
            models.Index(
                condition=models.Q(is_open=True), fields=["campaign"], name="open_approvals"
            ),
        ),
        migrations.AlterModelTable("request", "d20_approval"),
        migrations.AlterModelTable("contest", "d20_contest"),
        migrations.AlterModelTable("side", "d20_side"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(name) for name in ("Side", "Contest", "Request")
            ]
        ),
    ]
