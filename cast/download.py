"""The cast as CSV, in the columns that an import reads."""

from io import StringIO
from itertools import chain
from typing import Any

from campaigns.models import Campaign
from cast import attacks, cells, training
from cast.columns import COUNT, HEADINGS, HP, NAME, NOTE, OF_A_MOVE, SCENE, SKILLS, TO_HIT
from cast.lookup import scenes_by_npc, vocabulary_of
from cast.standing import Standing, standing_cast
from checks.moves.move import moves_of
from scenes.models import Scene
from web.spreadsheets import write_rows


def cast_as_csv(campaign: Campaign) -> bytes:
    vocabulary, scenes = vocabulary_of(campaign), scenes_by_npc(campaign)
    cast = standing_cast(campaign, vocabulary)
    labels = vocabulary.labels | {HP: HEADINGS[HP][0]}  # which any campaign reads
    numbers = [each for each in vocabulary.numbers if each != COUNT]
    # Each block is a header and a row for each NPC.
    blocks: list[list[list[Any]]] = [
        [
            [labels[NAME], *map(labels.get, numbers), labels[SKILLS]],
            *(
                [
                    each.npc.name,
                    *map(each.numbers.get, numbers),
                    training.as_cell(each.npc.training, vocabulary),
                ]
                for each in cast
            ),
        ],
        _attacks([_moves(each) for each in cast], labels),
        _repeating([labels[SCENE]], [_scenes(each, scenes.get(each.npc.pk, [])) for each in cast]),
        [[labels[NOTE]], *([each.npc.gm_note] for each in cast)],
    ]
    file = StringIO()
    write_rows(file, map(chain.from_iterable, zip(*blocks, strict=True)))
    return file.getvalue().encode()


def _repeating(headings: list[str], rows: list[list[str]]) -> list[list[str]]:
    """The headings, and then the same with 2, 3 and on, as often as the longest row needs."""
    times = max([len(headings), *map(len, rows)]) // len(headings)
    header = [*headings, *(f"{each} {n}" for n in range(2, times + 1) for each in headings)]
    return [header, *(row + [""] * (len(header) - len(row)) for row in rows)]


def _attacks(cast: list[list[dict[str, str]]], labels: dict[str, str]) -> list[list[str]]:
    """A cast with no check by formula gets no To hit."""
    has_formulas = any(move[TO_HIT] for moves in cast for move in moves)
    columns = [each for each in OF_A_MOVE if has_formulas or each != TO_HIT]
    rows = [[move[column] for move in moves for column in columns] for moves in cast]
    return _repeating([labels[column] for column in columns], rows)


def _moves(each: Standing) -> list[dict[str, str]]:
    found = (attacks.as_cells(move, each.vocabulary) for move in moves_of(each.npc))
    return list(filter(None, found))


def _scenes(each: Standing, scenes: list[Scene]) -> list[str]:
    return [
        cells.of_scene(scene.name, in_wings=each.scenes.get(scene.name.casefold(), False))
        for scene in scenes
    ]
