"""The Skills column: names with commas between, each perhaps with its ranks."""

import re
from collections.abc import Mapping

from cast import cells
from cast.columns import Vocabulary
from web.text import NAME_LENGTH, NOTE_LENGTH, fold, tidy

BETWEEN = re.compile(r"[,;\n]")
RANKED = re.compile(r"(?P<name>.+?)[ :]*\(?(?P<ranks>[-+]?\d{1,9})\)?")
MOST_PIECES = 4
"""A skill's own name may hold commas."""


def read_skills(cell: str, vocabulary: Vocabulary) -> tuple[dict[str, int], list[str]]:
    """Ranks by each skill's own name, and what names no skill of this campaign."""
    if len(cell) > 4 * NOTE_LENGTH:
        raise cells.BadCell(f"this has {len(cell):,} characters, which is too many")
    pieces = [piece for piece in map(tidy, BETWEEN.split(cells.text(cell))) if piece]
    found, unknown = {}, []
    while pieces:
        for size in range(min(MOST_PIECES, len(pieces)), 0, -1):
            if skill := _skill(", ".join(pieces[:size]), vocabulary):
                found[skill[0]] = skill[1]
                break
        else:
            if fold(pieces[0]) != "none":
                unknown.append(pieces[0][:NAME_LENGTH])
        del pieces[:size]
    return found, unknown


def as_cell(training: Mapping[str, int], vocabulary: Vocabulary) -> str:
    ranks = {name: training.get(skill.key) for name, skill in vocabulary.skills.items()}
    return ", ".join(
        name if count == 1 else f"{name} ({count})" for name, count in ranks.items() if count
    )


def _skill(typed: str, vocabulary: Vocabulary) -> tuple[str, int] | None:
    """Where a skill is only had or not, a number after it is another game's bonus."""
    if name := vocabulary.skill_called(typed):
        return name, 1
    found = len(typed) < 2 * NAME_LENGTH and RANKED.fullmatch(fold(typed))
    if not (found and (name := vocabulary.skill_called(found["name"]))):
        return None
    ranks, most = int(found["ranks"]), vocabulary.most_ranks
    if most > 1 and not 0 <= ranks <= most:
        raise cells.BadCell(f"{name} has {ranks} ranks, which is not from 0 to {most}")
    return name, ranks if most > 1 else 1
