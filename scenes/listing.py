"""Scenes as plain values. An open page looks at them after every change, and draws none twice."""

from collections import defaultdict

from django.urls import reverse

from campaigns.models import Campaign
from scenes.models import ScenePart
from web.values import Value

NPCS_NAMED = 6


class ListedScene(Value, frozen=True, kw_only=True):
    campaign_key: str
    key: str
    name: str
    is_running: bool
    npcs: list[tuple[str, bool]]
    """The first few names, each with whether it waits in the wings."""
    more_npcs: int

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.campaign_key, self.key])


def listed_scenes(campaign: Campaign) -> list[ListedScene]:
    npcs = _npcs_by_scene(campaign)
    return [
        ListedScene(
            campaign_key=campaign.key,
            key=key,
            name=name,
            is_running=is_running,
            npcs=npcs[pk][:NPCS_NAMED],
            more_npcs=len(npcs[pk][NPCS_NAMED:]),
        )
        for pk, key, name, is_running in campaign.scenes.values_list(
            "pk", "key", "name", "is_running"
        )
    ]


def _npcs_by_scene(campaign: Campaign) -> defaultdict[int, list[tuple[str, bool]]]:
    parts = ScenePart.objects.filter(npc__campaign=campaign, npc__removed=False)
    found = defaultdict(list)
    for scene_id, name, in_wings in parts.values_list("scene", "npc__name", "in_wings"):
        found[scene_id].append((name, in_wings))
    return found
