"""A handout in the feed: one public entry, or a private one for each chosen player."""

from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from campaigns.files import Swap
from campaigns.kinds import Cells, Kind
from campaigns.models import Audience, Campaign
from handouts.limits import TEXT_LENGTH
from web.direction import isolate
from web.faults import clean_name
from web.formatting import as_markdown
from web.markdown import escape_markdown
from web.values import Row

A_HANDOUT = "a handout"


class Shown(Row, kw_only=True):
    long_texts: ClassVar = {"text": TEXT_LENGTH}

    title: str
    text: str = ""
    picture: str = ""
    to: str = ""
    """The player's name, or none for everyone."""


class HandoutCard(Shown, kw_only=True):
    sentence: str


class HandoutKind(Kind[Shown, HandoutCard]):
    name, label = "handout", "Handouts"
    facts = HandoutCard
    template = "handouts/card.html"
    has_record = False

    def content_type(self) -> Any:
        return Shown

    def facts_of(self, content: Shown) -> HandoutCard:
        what = f"Handout for {content.to}" if content.to else "Handout"
        return HandoutCard(sentence=f"{what}: {content.title}", **asdict(content))

    def css_class(self, facts: HandoutCard, audience: str) -> str:
        return "handout" if audience == Audience.PUBLIC else "handout hushed"

    def words(self, facts: HandoutCard) -> Iterable[str]:
        return [facts.sentence, facts.text]

    def csv_rows(self, facts: HandoutCard) -> Iterable[Cells]:
        return [{"What": facts.sentence, "Text": facts.text}]

    def markdown(self, facts: HandoutCard) -> str:
        heading = f"**{isolate(escape_markdown(facts.sentence))}**"
        return f"{heading}\n\n{as_markdown(facts.text)}".rstrip()

    def swapped(self, content: Shown, swap: Swap) -> Shown:
        return replace(content, picture=swap("picture", content.picture, "picture"))

    def check_in_file(self, content: Shown, campaign: Campaign) -> None:
        content.title = clean_name(content.title, "title")

    def traits(self, content: Shown) -> tuple[str, ...]:
        return (A_HANDOUT,)


HANDOUT = HandoutKind()
