"""What a column can mean, and which row is the header that says so."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from cast import limits
from cast.spreadsheets.tables import TableLine
from characters.models import Skill
from rules.counters import NUMBERS
from rules.limits import Limits
from web.text import fold

# An ability means itself, by its name.
NAME, LEVEL, SD, HP, SCENE, COUNT = "name", "level", "sd_max", "hp", "scene", "count"
NOTE, ADDED_TO_NOTE, LEFT_OUT = "note", "added", ""
ATTACK, TO_HIT, DAMAGE, SKILLS = "attack", "to_hit", "damage", "skills"
OF_A_MOVE = (ATTACK, TO_HIT, DAMAGE)
REPEATABLE = (*OF_A_MOVE, SKILLS, SCENE, NOTE, ADDED_TO_NOTE, LEFT_OUT)

HEADINGS = {
    NAME: ("Name", "NPC", "Creature", "Monster", "Character"),
    LEVEL: ("Level", "Lvl"),
    SD: ("SD", "Source Dice"),
    HP: ("HP", "Hit points", "Max HP"),
    ATTACK: ("Attack", "Attack name"),
    TO_HIT: ("To hit", "Attack to hit"),
    DAMAGE: ("Damage", "Dmg", "Attack damage"),
    SKILLS: ("Skills", "Disciplines"),
    SCENE: ("Scene",),
    COUNT: ("Count", "Number", "Qty", "Quantity"),
    NOTE: ("Notes", "Description", "GM notes"),
}
"""Where two columns mean the same, the earlier heading here wins."""

HP_FORMS = (
    *("{}", "Max {}", "{} max", "Maximum {}", "{} maximum", "Total {}", "{} total"),
    *("Average {}", "{} average", "Avg {}", "{} avg"),
)

SAME_ABILITY = (("Dexterity", "Agility"), ("Intelligence", "Knowledge"), ("Charisma", "Influence"))
OTHER_NAME = {one: other for pair in SAME_ABILITY for one, other in (pair, pair[::-1])}
LONGEST_HEADING = 60


class Match(NamedTuple):
    rank: int
    meaning: str


class Header(NamedTuple):
    """Of two, the greater is the likelier."""

    has_name: bool
    meanings: int
    says_name: bool
    has_several_cells: bool
    earliness: int

    @property
    def lines_above(self) -> int:
        return -self.earliness


@dataclass(frozen=True)
class Vocabulary:
    """The columns that one campaign has."""

    abilities: tuple[str, ...]
    numbers: Mapping[str, Limits]
    """The range of each meaning that is a number."""
    longest_note: int
    counters: Mapping[str, str]
    """The counter's name, for each of those numbers that is a counter's maximum or a value."""
    attacks: Mapping[str, dict[str, Any]]
    """A plain attack's check, by its ability, with the usual one first. A system may have none."""
    skills: Mapping[str, Skill]
    """By name."""
    most_ranks: int

    @cached_property
    def labels(self) -> dict[str, str]:
        numbers = {meaning: HEADINGS.get(meaning, [meaning])[0] for meaning in self.numbers}
        others = {each: HEADINGS[each][0] for each in (*OF_A_MOVE, SKILLS, SCENE, NOTE)}
        counters = {meaning: self._counter_label(meaning) for meaning in self.counters}
        return {NAME: "Name", **numbers, **counters, **others}

    def is_number(self, meaning: str) -> bool:
        """Whether it goes to one with no maximum, such as AC, which may be 0 or less."""
        return self.numbers[meaning] == NUMBERS

    def match(self, heading: str) -> Match | None:
        return self._matches.get(_bare(heading))

    def skill_called(self, typed: str) -> str:
        """Its own name, or nothing."""
        return self._skill_names.get(_letters(typed), "")

    def is_other_name(self, heading: str, meaning: str) -> bool:
        """Whether the column is read as something that its heading does not say."""
        return bool(heading) and _bare(heading)[:3] != _bare(self.labels[meaning])[:3]

    def find_header(self, lines: Iterable[TableLine]) -> Header | None:
        first = islice(lines, limits.ROWS_ABOVE_THE_HEADER + 1)
        found = (self._as_header(index, line.cells) for index, line in enumerate(first))
        return max(filter(None, found), default=None)

    def _as_header(self, index: int, cells: list[str]) -> Header | None:
        cells = [cell for cell in cells[: limits.COLUMNS] if cell.strip()]
        matches = set(filter(None, map(self.match, cells)))
        meanings = {match.meaning for match in matches}
        says_name = Match(0, NAME) in matches
        # Further down a list of names, a lone “Monster” is somebody.
        if says_name or len(meanings) > 1 or (NAME in meanings and (not index or len(cells) > 1)):
            return Header(NAME in meanings, len(meanings), says_name, len(cells) > 1, -index)
        return None

    @cached_property
    def _skill_names(self) -> dict[str, str]:
        others = {_letters(s.also_called): name for name, s in self.skills.items() if s.also_called}
        return others | {_letters(name): name for name in self.skills}

    @cached_property
    def _matches(self) -> dict[str, Match]:
        counters = {_bare(self.labels[meaning]): Match(0, meaning) for meaning in self.counters}
        return counters | self._usual_matches

    def _counter_label(self, meaning: str) -> str:
        """Its name yields to every other heading, so a number called Attack is told apart."""
        name = self.counters[meaning]
        usual = self._usual_matches.get(_bare(name))
        if usual is None or usual.meaning == meaning:
            return name
        return f"{name} ({'number' if self.is_number(meaning) else 'counter'})"

    @cached_property
    def _usual_matches(self) -> dict[str, Match]:
        return {
            _bare(heading): Match(rank, meaning)
            for meaning in (NAME, *self.numbers, *OF_A_MOVE, SKILLS, SCENE, NOTE)
            if meaning == HP or meaning not in self.counters
            for rank, heading in enumerate(_headings(meaning))
        }


def _headings(meaning: str) -> list[str]:
    if meaning == NAME:
        return [*HEADINGS[NAME], *(f"{word} name" for word in HEADINGS[NAME][1:])]
    if meaning == HP:
        return [form.format(name) for form in HP_FORMS for name in (*HEADINGS[HP], "Hit point")]
    if meaning in HEADINGS:
        return list(HEADINGS[meaning])
    names = filter(None, (meaning, OTHER_NAME.get(meaning)))
    forms = ("{0}", "{0:.3}", "{0} score", "{0:.3} score", "{0} ({0:.3})", "{0:.3} ({0})")
    return [form.format(name) for name in names for form in forms]


def _letters(name: str) -> str:
    return re.sub(r"[\s,;]", "", fold(name))


def _bare(heading: str) -> str:
    """Without case, spacing or a plural. Some columns may be numbered, as in the download."""
    text = unicodedata.normalize("NFKC", heading.strip()[:LONGEST_HEADING]).casefold()
    text = re.sub(r"^#|[\s_.:*()\u200b-\u200f\ufeff-]", "", text)
    text = re.sub(r"^(scene|attack|tohit|damage|dmg|attackname|attackdamage)#?\d+", r"\1", text)
    return text.removesuffix("s") if len(text) > len("wis") else text
