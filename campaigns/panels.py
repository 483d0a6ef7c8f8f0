"""Panels show current state. Apps supply them, and `settings.PANELS` lists them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import msgspec
from django.conf import settings
from django.db.models import Model, Prefetch, QuerySet, prefetch_related_objects
from django.utils.module_loading import import_string

from campaigns.models import Campaign, Viewer
from campaigns.rows import Drawing, Piece, Rows
from web.digests import digest_of, packed
from web.drawing import draw
from web.prepared import prepared
from web.right_of_way import give_way

T = TypeVar("T")
M = TypeVar("M", bound=Model)
Context = dict[str, Any]
NOTHING = Drawing(Piece(""))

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
                    row._state.fields_cache["campaign"] = campaign  # as a related manager does
            prefetch_related_objects(rows, *related)
            return rows

        return read

    return decorate


class Board:
    """A campaign at one moment. It reads each thing once, and draws nothing twice."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._read: dict[Callable[[Any], Any], Any] = {}
        self._selected: dict[tuple[Panel, Viewer | bool], Context | None] = {}
        self._drawn: dict[tuple[Panel, Viewer | bool], Drawing] = {}
        self._audiences: dict[Panel, list[tuple[Context, Piece]]] = defaultdict(list)
        # While templates are being edited, the same values may look different.
        self._pieces = WeakValueDictionary() if settings.DEBUG else _on_some_page

    def read(self, reader: Callable[[Campaign], T]) -> T:
        if reader not in self._read:
            self._read[reader] = reader(self.campaign)
        found: T = self._read[reader]
        return found

    def derive(self, deriver: Callable[["Board"], T]) -> T:
        """For what is worked out from other readings."""
        if deriver not in self._read:
            self._read[deriver] = deriver(self)
        found: T = self._read[deriver]
        return found

    def selected(self, panel: Panel, viewer: Viewer) -> Context | None:
        key = panel, viewer if panel.is_personal else viewer.is_gm
        if key not in self._selected:
            self._selected[key] = panel.select(self, viewer)
        return self._selected[key]

    def draw(self, panel: Panel, viewer: Viewer) -> Drawing:
        key = panel, viewer if panel.is_personal else viewer.is_gm
        if key not in self._drawn:
            context = self.selected(panel, viewer)
            self._drawn[key] = NOTHING if context is None else self._drawing(panel, context)
        return self._drawn[key]

    def row(self, template: str, **shows: Any) -> Piece:
        """One of `Rows`. Whatever its template shows, but the campaign, must be in `shows`."""
        give_way()
        key = self._campaign_digest, template, packed(shows)
        if (piece := self._pieces.get(key)) is None:
            piece = self._pieces[key] = Piece(self._draw(template, shows))
        return piece

    def _drawing(self, panel: Panel, context: Context) -> Drawing:
        lists = [each for each in context.values() if type(each) is Rows]
        if not lists:
            return Drawing(self._shell(panel, context, context))
        shows = {k: (v.id, bool(v)) if type(v) is Rows else v for k, v in context.items()}
        shell = self._shell(panel, context, shows)
        return Drawing(shell, tuple([rows for rows in lists if str(rows) in shell.html]))

    def _shell(self, panel: Panel, context: Context, shows: Context) -> Piece:
        try:
            key = self._campaign_digest, panel.name, msgspec.msgpack.encode(shows)
        except TypeError:  # from a model instance or a form, the template may reach anything
            return self._shell_for_now(panel, context, shows)
        if (shell := self._pieces.get(key)) is None:
            shell = self._pieces[key] = self._draw_shell(panel, context)
        return shell

    def _shell_for_now(self, panel: Panel, context: Context, shows: Context) -> Piece:
        """An audience is those for whom the same things were selected."""
        for earlier, shell in self._audiences[panel]:
            if earlier == shows:
                return shell
        shell = self._draw_shell(panel, context)
        self._audiences[panel].append((shows, shell))
        return shell

    def _draw_shell(self, panel: Panel, context: Context) -> Piece:
        body = self._draw(panel.template, context)
        return Piece(f'<div id="panel-{panel.name}" data-panel>{body}</div>')

    def _draw(self, template: str, context: Context) -> str:
        return draw(template, {"campaign": self.campaign, "board": self, **context})

    @cached_property
    def _campaign_digest(self) -> str:
        return digest_of(vars(self.campaign) | {"revision": None})


@cache
def _asking_panels() -> list[Panel]:
    return [panel for panel in all_panels().values() if panel.asks_for_taps]


def _waiting(board: Board, viewer: Viewer) -> Context:
    """Every page shows this count, and puts it in its title."""
    asking = [board.selected(panel, viewer) for panel in _asking_panels()]
    return {"count": sum([context["waiting"] for context in asking if context])}


NAME = Panel("name", "campaigns/panels/name.html", lambda board, viewer: {}, is_personal=False)
WAITING = Panel("waiting", "campaigns/panels/waiting.html", _waiting)
