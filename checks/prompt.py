"""Something that waits for a tap: above a player's chat line, or in the GM's queue."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf

from campaigns.models import Viewer
from campaigns.panels import Board, Context


@dataclass(frozen=True)
class Prompt:
    template: str
    context: Context
    wants_tap: bool = True
    since: float = inf
    """When it began to wait. One that can wait for ever comes after all the others."""


PromptSource = Callable[[Board, Viewer], Iterable[Prompt]]
"""Those of one sort that wait for a viewer."""
