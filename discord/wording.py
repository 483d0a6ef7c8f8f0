"""What Discord is told, in its Markdown. Whatever a user typed stays text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.feed import Seen
from checks import card_text
from checks.cards import Card, Result, Verdict
from discord import limits
from handouts.card import HandoutCard
from web.direction import isolate
from web.markdown import escape_markdown

GOOD, BAD, PLAIN, FADED = 0x3BA55D, 0xD9534F, 0xF2B84B, 0x747A90
COLOURS = {Verdict.SUCCESS: GOOD, Verdict.NO_ROLL: GOOD, Verdict.FAILURE: BAD}
LONGEST_WORKING = 240
"""A heap of dice would fill the channel."""

# At the start of a line these would open a list.
LIST_MARK = re.compile(r"^(\d*)([-+.])(?= |\\#)")


class Embed(NamedTuple):
    description: str
    color: int
    timestamp: str
    picture: str | None = None
    """For a handout, its picture's key or an empty string."""

    def as_sent(self) -> dict[str, object]:
        return {"description": self.description, "color": self.color, "timestamp": self.timestamp}


def plain(text: str) -> str:
    return isolate(LIST_MARK.sub(r"\1\\\2", escape_markdown(text)))


def length(text: str) -> int:
    """An emoji counts as two, which is the most that it can count for."""
    return len(text.encode("utf-16-le")) // 2


def embed_of(seen: Seen) -> Embed:
    entry, kind, facts = seen
    if isinstance(facts, Card):
        text, colour = "\n".join(_card_lines(facts)), _colour(facts)
    else:
        text, colour = kind.markdown(facts), FADED
    at = entry.created_at.isoformat(timespec="seconds")
    picture = facts.picture if isinstance(facts, HandoutCard) else None
    return Embed(clipped(text, limits.EMBED_LENGTH), colour, at, picture)


def fitted(embeds: Sequence[Embed]) -> list[Embed]:
    """Corrections can make a message outgrow its limit. Each embed then gets an equal share."""
    if sum(length(each.description) for each in embeds) <= limits.ALL_EMBEDS_LENGTH:
        return list(embeds)
    share = limits.ALL_EMBEDS_LENGTH // len(embeds)
    return [each._replace(description=clipped(each.description, share)) for each in embeds]


def clipped(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: (most - 1) * 2].decode("utf-16-le", "ignore") + "…"


def in_messages(markdown: str, most: int) -> list[str]:
    """Split between lines, into pieces of at most that length."""
    messages = [""]
    for line in _short_lines(markdown, most):
        if length(f"{messages[-1]}\n{line}") > most:
            messages.append("")
        messages[-1] = f"{messages[-1]}\n{line}".lstrip("\n")
    return [message.rstrip() for message in messages if message.strip()]


def _short_lines(markdown: str, most: int) -> Iterator[str]:
    for line in markdown.splitlines():
        if length(line) <= most:
            yield line
        else:  # any character may count as two
            yield from textwrap.wrap(line, most // 2, break_on_hyphens=False)


def _colour(card: Card) -> int:
    """An NPC's success is not the party's, so it gets no green or red."""
    if card.voided or all(result.is_npc for result in card.results):
        return FADED
    verdict = card.result.verdict if len(card.results) == 1 else None
    return COLOURS.get(verdict, PLAIN) if verdict else PLAIN


def _card_lines(card: Card) -> Iterator[str]:
    lines = [line for line in _roll_lines(card) if line]
    if card.voided:
        yield "**Voided by the GM**"
        yield from (f"~~{line}~~" for line in lines)
        return
    yield from lines
    for place, result in enumerate(card.results):
        whose = card.targets[place].name if card.targets else result.who.name
        yield from (f"*{plain(f'{whose}: {was}')}*" for was in card_text.overruled(card, place))


def _roll_lines(card: Card) -> Iterator[str]:
    first = card.result
    if card.targets:
        yield _heading(card.heading)
        yield _details(card_text.working(replace(card.heading, dice=())))
        for target, result, _ in card.rows:
            working = _details(card_text.working(replace(result, sd=0)))
            yield _joined(plain(target.name), _outcome(result.total, result.hit_or_miss), working)
    elif len(card.results) > 2:
        yield f"**{plain(first.title)}**"
        yield from (_joined(plain(each.who.name), _outcome(each.total)) for each in card.results)
    else:
        for result in card.results:
            yield _heading(result)
            yield _outcome(result.total, result.verdict_text)
            yield _details(card_text.working(result))
    if effect := card.effect:
        yield _joined(_outcome(effect.total, effect.title), _details(card_text.working(effect)))
    if card.note:
        yield f"“{plain(card.note)}”"


def _heading(result: Result) -> str:
    return _joined(f"**{plain(result.who.name)}**", plain(result.title))


def _outcome(total: int | None, verdict: str = "") -> str:
    return " ".join(filter(None, ["" if total is None else f"**{total}**", plain(verdict)]))


def _details(parts: Iterable[str]) -> str:
    return plain(_joined(*(clipped(part, LONGEST_WORKING) for part in parts)))


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
