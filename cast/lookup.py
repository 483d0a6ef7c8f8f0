"""The cast as it stands."""

from campaigns.models import Campaign
from cast import limits
from cast.columns import COUNT, HEADINGS, HP, LEVEL, SD, Vocabulary
from characters import counters
from characters.models import Character
from characters.systems import rules_of
from rules.counters import COUNTS, Counter
from rules.limits import Limits
from scenes.models import Part, Scene
from web.fields import Number
from web.text import NOTE_LENGTH


def hit_points(npc: Character) -> Counter:
    """A table may have spelt its counter out. Blank, if the NPC has none."""
    found = (counters.find(npc, name) for name in HEADINGS[HP])
    return next(filter(None, found), Counter(HEADINGS[HP][0]))


def vocabulary_of(campaign: Campaign) -> Vocabulary:
    """A spreadsheet may hold what the system's sheet may."""
    sheet = rules_of(campaign).sheet_form
    numbers = dict.fromkeys(sheet.abilities, sheet.score_limits)
    for name in (LEVEL, SD):
        if isinstance(field := sheet.base_fields.get(name), Number):
            low, high = field.min_value, field.max_value
            assert isinstance(low, int)
            assert isinstance(high, int)
            numbers[name] = Limits(low, high)
    numbers |= {HP: Limits(1, COUNTS.high), COUNT: limits.COUNT}
    return Vocabulary(sheet.abilities, numbers, NOTE_LENGTH)


def all_npcs(campaign: Campaign) -> list[Character]:
    return list(campaign.characters.in_play().filter(is_npc=True))


def scenes_by_npc(campaign: Campaign) -> dict[int, list[Scene]]:
    """In the GM's order of scenes."""
    scenes = {scene.pk: scene for scene in campaign.scenes.defer("note")}
    parts = Part.objects.filter(scene__campaign=campaign, npc__removed=False)
    found: dict[int, list[Scene]] = {}
    for npc_id, scene_id in parts.order_by("scene__place", "scene_id").values_list("npc", "scene"):
        if scene_id in scenes:  # or it was made between the two queries
            found.setdefault(npc_id, []).append(scenes[scene_id])
    return found
