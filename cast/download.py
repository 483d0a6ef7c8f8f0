"""The cast as CSV, in the columns that an import reads."""

from io import StringIO

from campaigns.models import Campaign
from cast import cells
from cast.columns import COUNT, HP, NAME, NOTE, SCENE
from cast.lookup import all_npcs, hit_points, scenes_by_npc, vocabulary_of
from characters.models import Character
from scenes.models import Part
from web.spreadsheets import write_rows


def cast_as_csv(campaign: Campaign) -> bytes:
    vocabulary, scenes = vocabulary_of(campaign), scenes_by_npc(campaign)
    labels, numbers = vocabulary.labels, [each for each in vocabulary.numbers if each != COUNT]
    most_scenes = max(map(len, scenes.values()), default=1)
    further_scenes = [f"{labels[SCENE]} {number}" for number in range(2, most_scenes + 1)]
    header = [*map(labels.get, (NAME, *numbers, SCENE)), *further_scenes, labels[NOTE]]
    parts = Part.objects.filter(scene__campaign=campaign)
    waiting = set(parts.filter(in_wings=True).values_list("npc", "scene"))
    rows = []
    for npc in all_npcs(campaign):
        in_scenes = [
            cells.of_scene(scene.name, in_wings=(npc.pk, scene.pk) in waiting)
            for scene in scenes.get(npc.pk, ())
        ]
        in_scenes += [""] * (most_scenes - len(in_scenes))
        values = (_number(npc, meaning, vocabulary.abilities) for meaning in numbers)
        rows.append([npc.name, *values, *in_scenes, npc.gm_note])
    file = StringIO()
    write_rows(file, [header, *rows])
    return file.getvalue().encode()


def _number(npc: Character, meaning: str, abilities: tuple[str, ...]) -> int | None:
    if meaning == HP:
        return hit_points(npc).maximum or None
    number: int | None = npc.scores.get(meaning) if meaning in abilities else getattr(npc, meaning)
    return number
