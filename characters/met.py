"""Whom the table has met, for a database or an export that does not say.

A migration calls this with the models of its day, so it takes rows and names no model.
"""

import re
from typing import Any

from django.db.models import QuerySet


def mark_met(characters: QuerySet[Any], entries: QuerySet[Any]) -> None:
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
