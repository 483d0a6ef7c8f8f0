"""A ready campaign, as a game system describes it. Its characters are invented."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Role:
    name: str
    scores: tuple[int | None, ...]
    training: dict[str, int] = field(default_factory=dict)
    proficient: tuple[str, ...] = ()
    hp: int = 10


@dataclass(frozen=True)
class Demo:
    key: str
    """Fixed, so that a renamed demo is still known to be there."""
    name: str
    party: tuple[Role, ...]
    npcs: tuple[Role, ...]
