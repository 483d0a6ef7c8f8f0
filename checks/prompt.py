"""A card that waits: above a player's chat line, or in the GM's queue."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from math import inf

from campaigns.models import Viewer
from campaigns.panels import Board, Context


@dataclass(frozen=True)
class Prompt:
    template: str
    context: Context
    wants_tap: bool = True
    since: float = inf
    """When it began to wait. A card that can wait for ever comes after all the others."""


Cards = Callable[[Board, Viewer], Iterable[Prompt]]
"""Those of one sort that wait for a viewer."""


def oldest_first(*kinds: Iterable[Prompt]) -> list[Prompt]:
    """So that a new card never pushes an older one from under a finger."""
    return sorted(chain(*kinds), key=lambda prompt: prompt.since)
