"""A kind of entry owns all that is particular to it.

An entry is made from its *content*, which is also what a file holds. From the content come its
*facts*, one set for the GM and perhaps less for players. Everything shown is made from facts alone.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

import msgspec
from django.conf import settings
from django.core.checks import Error
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from campaigns.files import Swap
from campaigns.models import Campaign, Entry, Facts, Viewer
from campaigns.panels import Board
from campaigns.systems import SYSTEMS
from campaigns.who import Who
from web.direction import isolate
from web.markdown import escape_markdown


class HasSentence(Protocol):
    @property
    def sentence(self) -> str: ...


C = TypeVar("C")
F = TypeVar("F", bound=HasSentence)
Cells = dict[str, str | int | float | None]


class Kind(Generic[C, F]):
    """`settings.FEED_KINDS` names one, or a system has it as a part."""

    name: str
    """Stored with each entry, so it never changes."""
    label: str
    """In the history's filter."""
    facts: type[F]
    template: str
    """The article's inside. It gets `facts`, `key`, `audience`, `at`, `campaign_key`, `home`."""
    buttons = ""
    """A template that ends the article. It gets the same, and `offer`."""
    is_always_public = False
    is_always_private = False
    has_free_text = True
    """If not, each text is one short line, as import then requires, and the sentence has them."""
    has_record = True
    """If not, its facts are its content and a sentence, and nothing else is stored."""

    # Storing

    def content_type(self) -> Any:
        raise NotImplementedError

    def facts_of(self, content: C) -> F:
        """What the GM sees."""
        raise NotImplementedError

    def player_facts_of(self, content: C, audience: str) -> F | None:
        """What players see, if that may be less."""
        return None

    def read(self, facts: Facts, record: Any) -> C:
        if not self.has_record:
            record = {name: value for name, value in facts.items() if name != "sentence"}
        content: C = msgspec.convert(record, self.content_type())
        return content

    def write(self, entry: Entry, content: C) -> Entry:
        full, seen = self.facts_of(content), self.player_facts_of(content, entry.audience)
        entry.kind = self.name
        entry.record = msgspec.to_builtins(content) if self.has_record else None
        entry.facts = msgspec.to_builtins(full)
        entry.player_facts = None if seen in (None, full) else msgspec.to_builtins(seen)
        return entry

    # The feed

    def css_class(self, facts: F, audience: str) -> str:
        return self.name

    def is_routine(self, entry: Entry) -> bool:
        """Such entries that follow one another are shown as one line, which unfolds."""
        return False

    def offer(self, facts: F, viewer: Viewer, board: Board) -> Hashable:
        """Which buttons a viewer gets; none if false. Viewers with equal offers share a drawing."""
        return viewer.is_gm

    # The history

    def words(self, facts: F) -> Iterable[str]:
        """What a search looks through, and the downloads hold."""
        texts = _texts_in(facts) if self.has_free_text else ()
        return [facts.sentence, *(text for text in texts if text not in facts.sentence)]

    def matches(self, facts: F, character: str, verdict: str) -> bool:
        """Asked when the reader has chosen a character's key, a verdict, or both."""
        return False

    def csv_rows(self, facts: F) -> Iterable[Cells]:
        return [{"Text": " ".join(self.words(facts))}]

    def markdown(self, facts: F) -> str:
        return isolate(escape_markdown(" ".join(self.words(facts))))

    # Files

    @property
    def file_field(self) -> str:
        """The field of a file's entry that holds the content."""
        return self.name

    def swapped(self, content: C, swap: Swap) -> C:
        """The content, with every key in it passed through `swap`."""
        raise NotImplementedError

    def check_in_file(self, content: C, campaign: Campaign) -> None:
        """Raises `Fault` for content that play could not have made."""
        raise NotImplementedError

    def traits(self, content: C) -> tuple[str, ...]:
        """What a later row may require this entry to be, such as “a roll”."""
        return ()


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, msgspec.Struct) and not isinstance(value, Who):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        value = [part for name, part in value.items() if name != "key"]
    if isinstance(value, list | tuple):
        for part in value:
            yield from _texts_in(part)
    elif isinstance(value, str):
        yield value


@cache
def kinds_of(system: str) -> dict[str, Kind[Any, Any]]:
    return {kind.name: kind for kind in SYSTEMS[system].with_shared(settings.FEED_KINDS, Kind)}


def check_kinds(**kwargs: Any) -> list[Error]:
    """A Django system check."""
    problems = {
        f"The kind of entry {type(kind).__name__} {problem}."
        for game in SYSTEMS.values()
        for kinds in [game.with_shared(settings.FEED_KINDS, Kind)]
        for kind in kinds
        for problem in _problems(kind, kinds)
    }
    return [Error(problem, id="campaigns.E001") for problem in sorted(problems)]


def _problems(kind: Kind[Any, Any], kinds: list[Kind[Any, Any]]) -> Iterator[str]:
    for part in ("name", "label", "facts", "template"):
        if not getattr(kind, part, None):
            yield f"has no {part}"
    for part in ("content_type", "facts_of", "swapped", "check_in_file"):
        if getattr(type(kind), part) is getattr(Kind, part):
            yield f"has no {part}()"
    if hasattr(kind, "facts") and "sentence" not in getattr(kind.facts, "__struct_fields__", ()):
        yield "has facts with no sentence"
    if [getattr(other, "name", "") for other in kinds].count(getattr(kind, "name", None)) > 1:
        yield "shares its name with another"
    for template in filter(None, (getattr(kind, "template", ""), kind.buttons)):
        try:
            get_template(template)
        except TemplateDoesNotExist:
            yield f"lacks its template {template}"
