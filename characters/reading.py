"""A sheet as a page to read, for one viewer."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Viewer
from characters.models import Character, Skill
from characters.notes import notes_for
from characters.systems import rules_of
from rules.counters import Counter


class Score(NamedTuple):
    ability: str
    score: int | None
    figure: str
    is_proficient: bool


@dataclass(frozen=True)
class SheetPage:
    character: Character
    byline: str
    scores: list[Score]
    remarks: list[str]
    skills: list[tuple[Skill, str]]
    """Only those that it has, each with its figure."""
    numbers: list[Counter]
    """With its counters, but for the first, which is beside its name."""
    notes: dict[str, str]
    is_own: bool
    """Whether the viewer runs it."""


def sheet_page(character: Character, skills: list[Skill], viewer: Viewer) -> SheetPage:
    """The viewer must be one who may read it."""
    rules, first = rules_of(character.campaign), character.first_counter
    player = f"played by {character.seat}" if character.seat else "unclaimed"
    return SheetPage(
        character,
        byline=" · ".join(
            filter(None, (rules.standing(character), "NPC" if character.is_npc else player))
        ),
        scores=[
            Score(
                ability,
                character.scores.get(ability),
                rules.score_figure(character, ability) if ability in character.scores else "",
                ability in character.proficient,
            )
            for ability in rules.sheet_form.abilities
        ],
        remarks=rules.remarks(character),
        skills=[
            (skill, rules.skill_figure(character, skill))
            for skill in skills
            if skill.key in character.training
        ],
        numbers=[each for each in character.counters if each != first],
        notes=notes_for(character, viewer),
        is_own=character.is_run_by(viewer),
    )
