"""A panel as it was drawn. Of a long one, only the rows that changed are sent again."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString

FIGURE = re.compile(r"<span data-figure=.*\n")
"""A number that changes often, such as a pool. Its template has it on one line."""


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class Piece:
    """One template's HTML. Whoever is shown the same values gets the same piece."""

    html: str


@dataclass(frozen=True, eq=False, slots=True)
class Rows:
    """In a panel's context. The template has `<ul id="{{ rows.id }}">{{ rows }}</ul>`."""

    id: str
    pieces: dict[str, Piece]
    """In order, by the id of each one's element."""

    def __len__(self) -> int:
        return len(self.pieces)

    def __str__(self) -> SafeString:
        """It holds their place in the panel's shell."""
        return SafeString(f"<rows {self.id}>")

    def replacing(self, pieces: dict[str, Piece]) -> "Rows":
        return Rows(self.id, self.pieces | pieces)

    def changes_since(self, earlier: "Rows") -> str:
        now, then = self.pieces, earlier.pieces
        changed = "".join(
            [_change(row, now[row], then.get(row)) for row in now if now[row] is not then.get(row)]
        )
        order = "" if list(now) == list(then) else f' data-order="{" ".join(now)}"'
        return f'<div data-rows="{self.id}"{order}>{changed}</div>' if changed or order else ""


def _change(row_id: str, now: Piece, then: Piece | None) -> str:
    if then is None or FIGURE.sub("…", now.html) != FIGURE.sub("…", then.html):
        return now.html
    figures = [each for each in FIGURE.findall(now.html) if each not in then.html]
    return f'<li id="{row_id}" data-figures>{"".join(figures)}</li>\n' if figures else ""


class Drawing(NamedTuple):
    """A panel as one audience sees it."""

    shell: Piece
    lists: tuple[Rows, ...] = ()

    @property
    def html(self) -> str:
        html = self.shell.html
        for rows in self.lists:
            html = html.replace(str(rows), "".join([piece.html for piece in rows.pieces.values()]))
        return html

    def changes_since(self, earlier: "Drawing") -> str:
        """What static/js/frames.js needs to turn that one into this one."""
        if self.shell.html != earlier.shell.html:
            return self.html
        return "".join(map(Rows.changes_since, self.lists, earlier.lists))
