"""A panel as it was drawn. Of a long one, only the rows that changed are sent again."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString


@dataclass(frozen=True, eq=False, slots=True)
class Rows:
    """In a panel's context. The template has `<ul id="{{ rows.id }}">{{ rows }}</ul>`."""

    id: str
    html: dict[str, str]
    """In order, by the id of each one's element."""

    @property
    def gap(self) -> "Gap":
        return Gap(self.id, bool(self.html))

    def replacing(self, html: dict[str, str]) -> "Rows":
        return Rows(self.id, self.html | html)

    def changes_since(self, earlier: "Rows") -> str:
        now, then = self.html, earlier.html
        changed = "".join([html for row, html in now.items() if html != then.get(row)])
        order = "" if list(now) == list(then) else f' data-order="{" ".join(now)}"'
        return f'<div data-rows="{self.id}"{order}>{changed}</div>' if changed or order else ""


class Gap(NamedTuple):
    """What a panel's template gets in place of `Rows`, so that a changed row does not redraw it."""

    id: str
    has_rows: bool

    def __bool__(self) -> bool:
        return self.has_rows

    def __str__(self) -> SafeString:
        return SafeString(f"<rows {self.id}>")


class DrawnPanel(NamedTuple):
    """A panel as one audience sees it."""

    outline: str
    """Its HTML, with a gap for each of its lists."""
    lists: tuple[Rows, ...] = ()

    @property
    def html(self) -> str:
        html = self.outline
        for rows in self.lists:
            html = html.replace(str(rows.gap), "".join(rows.html.values()))
        return html

    def changes_since(self, earlier: "DrawnPanel") -> str:
        """What static/js/frames.js needs to turn that one into this one."""
        if self.outline != earlier.outline:
            return self.html
        return "".join(map(Rows.changes_since, self.lists, earlier.lists))
