"""Panels show current state. Apps supply them, and `settings.PANELS` lists them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Model, Prefetch, QuerySet, prefetch_related_objects
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign, Viewer
from campaigns.rows import Drawing, DrawnRow, PanelRow, PanelRows, digest_of
from web.drawing import draw
from web.prepared import prepared

T = TypeVar("T")
M = TypeVar("M", bound=Model)
Context = dict[str, Any]
NOTHING = Drawing("")


@dataclass(frozen=True)
class Panel:
    name: str
    template: str
    select: Callable[["Board", Viewer], Context | None]
    """What this viewer may see, or None if the panel is not for them."""
    asks_for_taps: bool = False
    """If so, its context has `waiting`: how many of its cards want this viewer's tap."""


@cache
def all_panels() -> dict[str, Panel]:
    return {panel.name: panel for panel in map(import_string, settings.PANELS)}


def campaign_rows(
    *related: "str | Prefetch[Any]",
) -> Callable[[Callable[[int], QuerySet[M]]], Callable[[Campaign], list[M]]]:
    """A prepared query for what a panel shows: it takes a campaign, and prefetches `related`.

    Most such lists are empty most of the time, and a prefetch then costs nothing.
    """

    def decorate(build: Callable[[int], QuerySet[M]]) -> Callable[[Campaign], list[M]]:
        query = prepared(build)

        @wraps(build)
        def read(campaign: Campaign) -> list[M]:
            rows = query(campaign.pk)
            for row in rows:
                if hasattr(row, "campaign_id"):
                    setattr(row, "campaign", campaign)  # noqa: B010
            prefetch_related_objects(rows, *related)
            return rows

        return read

    return decorate


class Board:
    """A campaign at one moment. It reads each thing once, and draws each panel once an audience."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._read: dict[Callable[[Any], Any], Any] = {}
        self._selected: dict[tuple[str, Viewer], Context | None] = {}
        self._drawn: dict[str, list[tuple[Context, Drawing]]] = defaultdict(list)
        self._rows: dict[PanelRow, DrawnRow] = {}
        self._reusable: dict[str, DrawnRow] = {}

    def read(self, reader: Callable[[Campaign], T]) -> T:
        return self._once(reader, self.campaign)

    def derive(self, deriver: Callable[["Board"], T]) -> T:
        """For what is worked out from other readings."""
        return self._once(deriver, self)

    def selected(self, panel: Panel, viewer: Viewer) -> Context | None:
        if (panel.name, viewer) not in self._selected:
            self._selected[panel.name, viewer] = panel.select(self, viewer)
        return self._selected[panel.name, viewer]

    def draw(self, panel: Panel, viewer: Viewer) -> Drawing:
        context = self.selected(panel, viewer)
        if context is None:
            return NOTHING
        # An audience is those for whom the same things were selected.
        for earlier, drawing in self._drawn[panel.name]:
            if earlier == context:
                return drawing
        drawing = self._draw_panel(panel, context)
        self._drawn[panel.name].append((context, drawing))
        return drawing

    def reuse(self, drawings: Iterable[Drawing]) -> None:
        """Takes rows from an earlier moment, so that those that are the same are not drawn."""
        for drawing in drawings:
            for rows in drawing.lists.values():
                self._reusable.update({row.digest: row for row in rows})

    def _draw_panel(self, panel: Panel, context: Context) -> Drawing:
        body = self._draw(panel.template, context)
        lists: dict[str, list[DrawnRow]] = {
            rows.placeholder: [self._rows.get(row) or self._draw_row(row) for row in rows]
            for rows in context.values()
            if isinstance(rows, PanelRows) and rows.placeholder in body
        }
        return Drawing(f'<div id="panel-{panel.name}" data-panel>{body}</div>', lists)

    def _draw_row(self, row: PanelRow) -> DrawnRow:
        digest = self.setting + row.digest
        drawn = self._reusable.get(digest) or DrawnRow(digest, self._draw(row.template, row.shows))
        self._rows[row] = drawn
        return drawn

    @cached_property
    def setting(self) -> str:
        """A digest of what can change about the campaign, and so alter a row or a roll form."""
        campaign = self.campaign
        return digest_of(campaign.house_rules, campaign.stressed, campaign.archived)

    def _draw(self, template: str, context: Context) -> SafeString:
        return draw(template, {"campaign": self.campaign, "board": self, **context})

    def _once(self, work: Callable[[Any], T], argument: object) -> T:
        if work not in self._read:
            self._read[work] = work(argument)
        found: T = self._read[work]
        return found


def _waiting(board: Board, viewer: Viewer) -> Context:
    """Every page shows this count, and puts it in its title."""
    asking = (board.selected(p, viewer) for p in all_panels().values() if p.asks_for_taps)
    return {"count": sum(context["waiting"] for context in asking if context)}


NAME = Panel("name", "campaigns/panels/name.html", lambda board, viewer: {})
WAITING = Panel("waiting", "campaigns/panels/waiting.html", _waiting)
