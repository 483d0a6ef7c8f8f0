"""The cast as it stands."""

from typing import Any

import msgspec

from campaigns.models import Campaign
from cast import limits
from cast.columns import COUNT, HEADINGS, HP, LEVEL, SD, Vocabulary
from characters.lookup import all_skills
from characters.models import Character, StartingCounter
from characters.systems import rules_of
from checks.systems import system_of
from rules.counters import COUNTS, NUMBERS
from rules.limits import Limits
from scenes.models import Scene, ScenePart
from web.fields import Number
from web.text import NOTE_LENGTH, same_name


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
    starting = list(campaign.starting_counters.all())
    counters = _counters(starting)
    unbounded = {each.name for each in starting if each.is_number}
    numbers |= {each: NUMBERS if name in unbounded else COUNTS for each, name in counters.items()}
    numbers |= {HP: Limits(1, COUNTS.high), COUNT: limits.COUNT}
    return Vocabulary(
        abilities=sheet.abilities,
        numbers=numbers,
        longest_note=NOTE_LENGTH,
        counters=counters,
        attacks=_attacks(campaign),
        skills={skill.name: skill for skill in all_skills(campaign)},
        most_ranks=rules_of(campaign).most_ranks,
    )


def _attacks(campaign: Campaign) -> dict[str, dict[str, Any]]:
    rules, form = rules_of(campaign), system_of(campaign).roll_form

    def as_stored(ability: str) -> Any:
        attempt = form({"pick": rules.attack_pick, "ability": ability}).attempt()
        return msgspec.json.decode(msgspec.json.encode(attempt))

    return {
        ability: as_stored(ability) for ability in rules.sheet_form.abilities if rules.attack_pick
    }


def _counters(starting: list[StartingCounter]) -> dict[str, str]:
    """Hit points go in the counter that is named so, or else in the first, which Apply moves."""
    names = [each.name for each in starting]
    bounded = (each.name for each in starting if not each.is_number)
    named_so = (name for heading in HEADINGS[HP] for name in names if same_name(name, heading))
    hp = [*named_so, *bounded, HEADINGS[HP][0]][0]
    return {HP: hp} | {f"counter:{name}": name for name in names if name != hp}


def all_npcs(campaign: Campaign) -> list[Character]:
    return list(campaign.characters.in_play().filter(is_npc=True))


def scenes_by_npc(campaign: Campaign) -> dict[int, list[Scene]]:
    """In the GM's order of scenes."""
    scenes = {scene.pk: scene for scene in campaign.scenes.defer("note")}
    parts = ScenePart.objects.filter(scene__campaign=campaign, npc__removed=False)
    found: dict[int, list[Scene]] = {}
    for npc_id, scene_id in parts.order_by("scene__place", "scene_id").values_list("npc", "scene"):
        if scene_id in scenes:  # or it was made between the two queries
            found.setdefault(npc_id, []).append(scenes[scene_id])
    return found
