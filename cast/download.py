"""The cast as CSV, in the columns that an import reads."""

from io import StringIO

from campaigns.models import Campaign
from cast import cells
from cast.columns import COUNT, HEADINGS, HP, NAME, NOTE, SCENE
from cast.lookup import scenes_by_npc, vocabulary_of
from cast.standing import standing_cast
from web.spreadsheets import write_rows


def cast_as_csv(campaign: Campaign) -> bytes:
    vocabulary, scenes = vocabulary_of(campaign), scenes_by_npc(campaign)
    labels = vocabulary.labels | {HP: HEADINGS[HP][0]}  # which any campaign reads
    numbers = [each for each in vocabulary.numbers if each != COUNT]
    most_scenes = max(map(len, scenes.values()), default=1)
    further_scenes = [f"{labels[SCENE]} {number}" for number in range(2, most_scenes + 1)]
    header = [*map(labels.get, (NAME, *numbers, SCENE)), *further_scenes, labels[NOTE]]
    rows = []
    for each in standing_cast(campaign, vocabulary):
        in_scenes = [
            cells.of_scene(scene.name, in_wings=each.scenes.get(scene.name.casefold(), False))
            for scene in scenes.get(each.npc.pk, ())
        ]
        in_scenes += [""] * (most_scenes - len(in_scenes))
        rows.append([each.npc.name, *map(each.numbers.get, numbers), *in_scenes, each.npc.gm_note])
    file = StringIO()
    write_rows(file, [header, *rows])
    return file.getvalue().encode()
