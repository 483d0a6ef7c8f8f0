"""The rows of a long panel. Each is drawn and sent only when what it shows has changed."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

import msgspec
from django.db.models import Model
from django.utils.html import format_html
from django.utils.safestring import SafeString


def digest_of(*things: object) -> str:
    """Of plain values and model instances, but not of the instances that those point to."""
    return blake2b(_encoder.encode(things), digest_size=8).hexdigest()


def _public_state(thing: object) -> dict[str, Any]:
    if not isinstance(thing, Model):
        raise NotImplementedError(f"{type(thing)} has no digest.")
    return {name: value for name, value in vars(thing).items() if name[0] != "_"}


_encoder = msgspec.msgpack.Encoder(enc_hook=_public_state)


class PanelRow:
    """One element with an id. Whatever its template shows, but the campaign, must be in `shows`."""

    def __init__(self, key: str, template: str, **shows: Any) -> None:
        self.key, self.template, self.shows = key, template, shows
        self.digest = digest_of(template, shows)


class PanelRows(tuple[PanelRow, ...]):
    """In a panel's context. Its template says `{{ name }}` where they go."""

    @cached_property
    def placeholder(self) -> SafeString:
        """It names them in order, so a panel is sent whole when one comes, goes or moves."""
        return format_html("<rows {}>", digest_of([row.key for row in self]))

    def __str__(self) -> SafeString:
        return self.placeholder


class DrawnRow(NamedTuple):
    digest: str
    html: str


@dataclass(frozen=True, eq=False)
class Drawing:
    """A panel as one audience sees it."""

    shell: str
    lists: dict[str, list[DrawnRow]] = field(default_factory=dict)
    """By their placeholders in the shell."""

    @cached_property
    def html(self) -> SafeString:
        html = self.shell
        for placeholder, rows in self.lists.items():
            html = html.replace(placeholder, "".join([row.html for row in rows]))
        return SafeString(html)

    def changes_since(self, earlier: "Drawing") -> str:
        """What static/js/frames.js needs to turn that one into this one."""
        if self.shell != earlier.shell:
            return self.html
        changed = [
            now.html
            for placeholder, rows in self.lists.items()
            for now, then in zip(rows, earlier.lists[placeholder], strict=True)
            if now is not then and now.html != then.html
        ]
        return f"<div data-rows>{''.join(changed)}</div>" if changed else ""
