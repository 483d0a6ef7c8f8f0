"""The game systems that are installed. Each is one folder, which registers one `System`.

No layer names a system. Each says in its own `systems` module what it needs of one, as a part.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from django.utils.module_loading import import_string

Part = TypeVar("Part")

TYPED_DICE = "typed_dice"
TABLE_RULES = {TYPED_DICE: "Dice on the table: a player may type the faces that they rolled"}
"""House rules that change no arithmetic, for any system to offer."""


@dataclass(frozen=True)
class System:
    name: str
    """Stored with each campaign and in its files, so it never changes."""
    label: str
    parts: tuple[object, ...]
    house_rules: Mapping[str, str] = field(default_factory=dict)
    """The wording of each, by its name."""
    skill_word: str = "skill"
    dice: str = ""
    """What a preview's sum begins with, if the dice are part of it."""
    jargon: Mapping[str, str] = field(default_factory=dict)
    """Words of a preview that a newcomer may not know, each with a sentence that explains it."""
    has_sd: bool = False
    """Whether pages show a character's pool and level."""
    stress_news: Mapping[bool, str] = field(default_factory=dict)
    """What the table is told as a scene becomes stressed or not. Empty if none ever is."""
    gm_tools: str = ""
    """A template of more buttons for the GM's dashboard."""

    def __str__(self) -> str:
        return self.label

    def part(self, kind: type[Part], default: Part | None = None) -> Part:
        for part in (*self.parts, default):
            if isinstance(part, kind):
                return part
        raise LookupError(f"The system {self.name} has no {kind.__name__}.")

    def with_shared(self, paths: list[str], kind: type[Part]) -> list[Part]:
        """What a setting lists for every system, then this system's own of that kind."""
        return [
            each for each in (*map(import_string, paths), *self.parts) if isinstance(each, kind)
        ]


SYSTEMS: dict[str, System] = {}


def register(system: System) -> None:
    SYSTEMS[system.name] = system


def system_choices() -> list[tuple[str, str]]:
    return [(system.name, system.label) for system in SYSTEMS.values()]
