from django.apps.registry import Apps
from django.db import migrations, models


def to_moves(apps: Apps, _: object) -> None:
    """From formulas by name, to a list of moves that are only a formula."""
    characters = apps.get_model("characters", "Character").objects
    for pk, saved in list(characters.values_list("pk", "stored_moves")):
        moves = [{"name": name, "effect": {"formula": text}} for name, text in saved.items()]
        characters.filter(pk=pk).update(stored_moves=moves)


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_notes_and_wings")]

    operations = [
        migrations.RenameField("character", "saved_rolls", "stored_moves"),
        migrations.AlterField(
            "character",
            "stored_moves",
            models.JSONField(default=list, help_text="Only `checks.moves` writes these."),
        ),
        migrations.RunPython(to_moves),
    ]
