import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import QuerySet


def mark_all_met(apps: Apps, _: object) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        _mark_met(campaign.characters.all(), campaign.entries.all())


def _mark_met(characters: QuerySet[Any], entries: QuerySet[Any]) -> None:
    """An NPC of one campaign was met if it is on stage or in a public entry."""
    npcs = characters.filter(is_npc=True)
    npcs.filter(on_stage=True).update(met=True)
    if not (unseen := list(npcs.filter(met=False).values_list("pk", "key", "name"))):
        return
    # A card holds its roller's key, and only the name of its target.
    names = sorted(characters.values_list("name", flat=True), key=len, reverse=True)
    any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w| \d+\b)")
    told: set[str] = set()
    public = entries.filter(audience="public").values_list("kind", "facts", "player_facts")
    for kind, facts, player_facts in public.iterator(500):
        shown = player_facts or facts
        told.update(re.findall(r"'key': '(\w+)'", str(shown)))
        if kind != "chat":
            told.update(any_name.findall(shown["sentence"]))
    met = [pk for pk, key, name in unseen if key in told or name in told]
    npcs.filter(pk__in=met).update(met=True)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0008_public_pools"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="met",
            field=models.BooleanField(
                default=False, help_text="Players have seen this NPC's name."
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="stem",
            field=models.CharField(
                blank=True, help_text="What it was numbered from, if it was.", max_length=60
            ),
        ),
        migrations.AlterField(
            model_name="character",
            name="in_running_scene",
            field=models.BooleanField(
                default=False,
                help_text="Off stage, it is in the wings. So it can be with no scene, too.",
            ),
        ),
        migrations.RunPython(mark_all_met, migrations.RunPython.noop),
    ]
