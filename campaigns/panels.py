"""Panels show current state. Apps supply them, and `settings.PANELS` lists them."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import msgspec
from django.conf import settings
from django.utils.module_loading import import_string

from campaigns.models import Campaign, Viewer
from campaigns.rows import Drawing, Piece, Rows
from web.drawing import draw
from web.fingerprints import fingerprint, packed

T = TypeVar("T")
Context = dict[str, Any]
NOTHING = Drawing(Piece(""))
AUDIENCES_REMEMBERED = 4  # or a panel that differs for everyone would take quadratic time

_on_some_page: WeakValueDictionary[tuple[str, str, bytes], Piece] = WeakValueDictionary()
"""Pieces by all that they show. Each lasts while a socket's place holds it, so none is stale."""


@dataclass(frozen=True, eq=False)
class Panel:
    name: str
    template: str
    """It shows its context and the campaign's own fields, and reads nothing else."""
    select: Callable[["Board", Viewer], Context | None]
    """What this viewer may see, or None if the panel is not for them."""
    asks_for_taps: bool = False
    """If so, its context has `waiting`: how many of its cards want this viewer's tap."""
    is_personal: bool = True
    """If not, it depends only on whether the viewer is a GM, and is selected once for each."""


@cache
def all_panels() -> dict[str, Panel]:
    return {panel.name: panel for panel in map(import_string, settings.PANELS)}


class Board:
    """A campaign at one moment. It reads each thing once, and draws nothing twice."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._read: dict[Callable[[Any], Any], Any] = {}
        self._selected: dict[tuple[Panel, Viewer | bool], Context | None] = {}
        self._drawn: dict[Panel, deque[tuple[Context, Drawing]]]
        self._drawn = defaultdict(partial(deque, maxlen=AUDIENCES_REMEMBERED))
        # While templates are being edited, the same values may look different.
        self._pieces = WeakValueDictionary() if settings.DEBUG else _on_some_page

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

    def draw(self, panel: Panel, viewer: Viewer) -> Drawing:
        """Once for an audience: those for whom the same things were selected."""
        context = self.selected(panel, viewer)
        if context is None:
            return NOTHING
        for earlier, drawing in self._drawn[panel]:
            if earlier is context or earlier == context:
                return drawing
        shell = self._shell(panel, context)
        lists = [v for v in context.values() if type(v) is Rows and str(v) in shell.html]
        drawing = Drawing(shell, tuple(lists))
        self._drawn[panel].appendleft((context, drawing))
        return drawing

    def row(self, template: str, **shows: Any) -> Piece:
        """One of `Rows`. Whatever its template shows, but the campaign, must be in `shows`."""
        key = self._campaign_fingerprint, template, packed(shows)
        if (piece := self._pieces.get(key)) is None:
            piece = self._pieces[key] = Piece(self._draw(template, shows))
        return piece

    def _once(self, work: Callable[[Any], T], argument: object) -> T:
        if work not in self._read:
            self._read[work] = work(argument)
        found: T = self._read[work]
        return found

    def _shell(self, panel: Panel, context: Context) -> Piece:
        shows = {k: (v.id, bool(v)) if type(v) is Rows else v for k, v in context.items()}
        try:
            key = self._campaign_fingerprint, panel.name, msgspec.msgpack.encode(shows)
        except TypeError:  # from a model instance or a form, the template may reach anything
            return self._draw_shell(panel, context)
        if (shell := self._pieces.get(key)) is None:
            shell = self._pieces[key] = self._draw_shell(panel, context)
        return shell

    def _draw_shell(self, panel: Panel, context: Context) -> Piece:
        body = self._draw(panel.template, context)
        return Piece(f'<div id="panel-{panel.name}" data-panel>{body}</div>')

    def _draw(self, template: str, context: Context) -> str:
        return draw(template, {"campaign": self.campaign, "board": self, **context})

    @cached_property
    def _campaign_fingerprint(self) -> str:
        return fingerprint(vars(self.campaign) | {"revision": None})
