"""A panel as it was drawn. Of a long one, only the rows that changed are sent again."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString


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
            [now[row].html for row in now if row not in then or now[row].html != then[row].html]
        )
        order = "" if list(now) == list(then) else f' data-order="{" ".join(now)}"'
        return f'<div data-rows="{self.id}"{order}>{changed}</div>' if changed or order else ""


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
