"""Whom the table has met, for a file of format 1 or 2, which does not say."""

import re

from campaigns.models import Audience, Campaign


def mark_met(campaign: Campaign) -> None:
    """An NPC was met if it is on stage or in a public entry."""
    characters = campaign.characters
    npcs = characters.filter(is_npc=True)
    npcs.filter(on_stage=True).update(met=True)
    if not (unseen := list(npcs.filter(met=False).values_list("pk", "key", "name"))):
        return
    # A card holds its roller's key, and only the name of its target.
    names = sorted(characters.values_list("name", flat=True), key=len, reverse=True)
    any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w| \d+\b)")
    told: set[str] = set()
    public = campaign.entries.filter(audience=Audience.PUBLIC)
    rows = public.values_list("kind", "facts", "player_facts")
    for kind, facts, player_facts in rows.iterator(500):
        shown = player_facts or facts
        told.update(re.findall(r"'key': '(\w+)'", str(shown)))
        if kind != "chat":
            told.update(any_name.findall(shown["sentence"]))
    met = [pk for pk, key, name in unseen if key in told or name in told]
    npcs.filter(pk__in=met).update(met=True)
