"""A ready campaign, as a game system describes it. Its characters are invented."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Role:
    name: str
    scores: tuple[int | None, ...]
    training: dict[str, int] = field(default_factory=dict)
    proficient: tuple[str, ...] = ()
    hp: int = 10
    numbers: dict[str, int] = field(default_factory=dict)
    note: str = ""
    """The GM's."""
    moves: dict[str, dict[str, object]] = field(default_factory=dict)
    """By name, what each one's form takes. `at` names its last target."""


@dataclass(frozen=True)
class DemoCheck:
    """A check that a role has made, or that a scene has ready."""

    name: str
    """The role's, or the button's."""
    pick: str
    """The name of an ability or a skill, or “formula”."""
    terms: dict[str, object] = field(default_factory=dict)
    """Anything else that the form takes."""


@dataclass(frozen=True)
class Setting:
    """A scene. Its NPCs go by their names."""

    name: str
    title: str
    note: str
    npcs: tuple[str, ...]
    wings: tuple[str, ...] = ()
    ready_calls: tuple[DemoCheck, ...] = ()
    handouts: dict[str, str] = field(default_factory=dict)
    """Their texts, by title."""


@dataclass(frozen=True)
class Demo:
    key: str
    """Fixed, so that a renamed demo is still known to be there."""
    name: str
    pictures: Path
    """A folder of WebP files, each named after a role, a scene's title or a handout's."""
    party: tuple[Role, ...]
    npcs: tuple[Role, ...]
    scenes: tuple[Setting, ...] = ()
    """The first is running."""
    rolls: tuple[DemoCheck, ...] = ()
    numbers: tuple[str, ...] = ()
    """Those that new sheets start with."""
