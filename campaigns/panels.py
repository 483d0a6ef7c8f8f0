"""Panels show current state. Apps supply them, and `settings.PANELS` lists them."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from django.conf import settings
from django.utils.module_loading import import_string

from campaigns.models import Campaign, Home, Viewer
from campaigns.rows import DrawnPanel, Rows
from campaigns.systems import SYSTEMS, System
from web.drawing import NotPlain, draw, draw_once
from web.values import Value, row_of

T = TypeVar("T")
Context = dict[str, Any]
NOTHING = DrawnPanel("")
AUDIENCES_REMEMBERED = 4  # or a panel that differs for everyone would take quadratic time


@dataclass(frozen=True, eq=False)
class Panel:
    name: str
    template: str
    """It gets the context, and `CampaignFacts` as `campaign`."""
    select: Callable[["Board", Viewer], Context | None]
    """What this viewer may see, or None if the panel is not for them."""
    asks_for_taps: bool = False
    """If so, its context has `waiting`: how many of its cards want this viewer's tap."""
    is_personal: bool = True
    """If not, it depends only on whether the viewer is a GM, and is selected once for each."""


@cache
def all_panels() -> dict[str, Panel]:
    return {panel.name: panel for panel in map(import_string, settings.PANELS)}


class CampaignFacts(Value, frozen=True, kw_only=True):
    """What a panel may show of its campaign. Each field is the attribute of that name."""

    key: str
    name: str
    system: str
    house: dict[str, bool]
    allows_typed_dice: bool
    stressed: bool
    archived: bool
    invitation: str | None
    home: Home

    @property
    def game(self) -> System:
        return SYSTEMS[self.system]


class Board:
    """A campaign at one moment. It reads each thing once, and draws nothing twice."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._read: dict[Callable[[Any], Any], Any] = {}
        self._selected: dict[tuple[Panel, Viewer | bool], Context | None] = {}
        self._drawn: dict[Panel, deque[tuple[Context, DrawnPanel]]]
        self._drawn = defaultdict(partial(deque, maxlen=AUDIENCES_REMEMBERED))

    def read(self, reader: Callable[[Campaign], T]) -> T:
        return self._once(reader, self.campaign)

    def derive(self, deriver: Callable[["Board"], T]) -> T:
        """For what is worked out from other readings."""
        return self._once(deriver, self)

    def selected(self, panel: Panel, viewer: Viewer) -> Context | None:
        key = panel, viewer if panel.is_personal else viewer.is_gm
        if key not in self._selected:
            self._selected[key] = panel.select(self, viewer)
        return self._selected[key]

    def draw(self, panel: Panel, viewer: Viewer) -> DrawnPanel:
        """Once for an audience: those for whom the same things were selected."""
        context = self.selected(panel, viewer)
        if context is None:
            return NOTHING
        for earlier, drawing in self._drawn[panel]:
            if earlier is context or earlier == context:
                return drawing
        drawing = self._draw(panel, context)
        self._drawn[panel].appendleft((context, drawing))
        return drawing

    def row(self, template: str, **shows: Any) -> str:
        """One of `Rows`. It is drawn from plain values, and remembered by them."""
        return draw_once(template, {"campaign": self._facts, **shows})

    def _once(self, work: Callable[[Any], T], argument: object) -> T:
        if work not in self._read:
            self._read[work] = work(argument)
        found: T = self._read[work]
        return found

    def _draw(self, panel: Panel, context: Context) -> DrawnPanel:
        lists = {name: value for name, value in context.items() if type(value) is Rows}
        shows = {"campaign": self._facts, **context} | {k: rows.gap for k, rows in lists.items()}
        try:
            body = draw_once(panel.template, shows)
        except NotPlain:
            body = draw(panel.template, shows)
        shown = [rows for rows in lists.values() if str(rows.gap) in body]
        return DrawnPanel(f'<div id="panel-{panel.name}" data-panel>{body}</div>', tuple(shown))

    @cached_property
    def _facts(self) -> CampaignFacts:
        return row_of(self.campaign, CampaignFacts)
