"""The panels in the bar at the top of every page."""

from functools import cache

from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel, all_panels


@cache
def _asking_panels() -> list[Panel]:
    return [panel for panel in all_panels().values() if panel.asks_for_taps]


def _waiting(board: Board, viewer: Viewer) -> Context:
    """Every page shows this count, and puts it in its title."""
    asking = [board.selected(panel, viewer) for panel in _asking_panels()]
    return {"count": sum([context["waiting"] for context in asking if context])}


NAME = Panel("name", "campaigns/panels/name.html", lambda board, viewer: {}, is_personal=False)
WAITING = Panel("waiting", "campaigns/panels/waiting.html", _waiting)
