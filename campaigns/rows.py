"""The rows of a long panel. Each is drawn and sent only when what it shows has changed."""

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


class Row:
    """One element with an id. Whatever its template shows, but the campaign, must be in `shows`."""

    def __init__(self, key: str, template: str, **shows: Any) -> None:
        self.key, self.template, self.shows = key, template, shows
        self.digest = digest_of(template, shows)


class Rows(tuple[Row, ...]):
    """In a panel's context. Its template says `{{ name }}` where they go."""

    @cached_property
    def placeholder(self) -> SafeString:
        """It names them in order, so a panel is sent whole when one comes, goes or moves."""
        return format_html("<rows {}>", digest_of([row.key for row in self]))

    def __str__(self) -> SafeString:
        return self.placeholder


class Drawing(NamedTuple):
    """A panel as one audience sees it."""

    html: SafeString
    shell: str = ""
    """The digest of all but its rows."""
    rows: tuple[tuple[str, str], ...] = ()
    """Each one's digest and HTML."""

    def changes_since(self, earlier: "Drawing") -> str:
        """What static/js/frames.js needs to turn that one into this one."""
        if self.shell != earlier.shell:
            return self.html
        pairs = zip(self.rows, earlier.rows, strict=True)
        changed = "".join([now for (_, now), (_, then) in pairs if now != then])
        return changed and f"<div data-rows>{changed}</div>"
