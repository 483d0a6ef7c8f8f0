"""A line that someone says to the whole table."""

from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from campaigns.files import Swap
from campaigns.kinds import Cells, Kind
from campaigns.models import Campaign
from campaigns.who import Who
from web.direction import isolate
from web.formatting import after_label, as_words
from web.markdown import escape_markdown
from web.values import Row

CHAT_LENGTH = 4_000


class Spoken(Row, kw_only=True):
    """What chat and whispers share."""

    long_texts: ClassVar = {"text": CHAT_LENGTH}

    text: str
    formatted: bool = False
    """Not what was said before 0.3.0, whose asterisks meant nothing."""

    @property
    def words(self) -> str:
        return as_words(self.text) if self.formatted else self.text


def said_in_markdown(label: str, text: str, *, formatted: bool) -> str:
    opening = f"**{label}:**"
    return after_label(opening, text) if formatted else f"{opening} {escape_markdown(text)}"


class Said(Spoken, kw_only=True):
    who: Who


class Chat(Said, kw_only=True):
    sentence: str


class ChatKind(Kind[Said, Chat]):
    name, label = "chat", "Chat"
    facts = Chat
    template = "campaigns/entries/chat.html"
    is_always_public = True
    has_free_text = False
    has_record = False

    def content_type(self) -> Any:
        return Said

    def facts_of(self, content: Said) -> Chat:
        return Chat(sentence=f"{content.who.name}: {content.words}", **asdict(content))

    def matches(self, facts: Chat, character: str, verdict: str) -> bool:
        return facts.who.key == character and not verdict

    def csv_rows(self, facts: Chat) -> list[Cells]:
        return [{"Who": facts.who.name, "Text": facts.text}]

    def markdown(self, facts: Chat) -> str:
        name = isolate(escape_markdown(facts.who.name))
        return said_in_markdown(name, facts.text, formatted=facts.formatted)

    def swapped(self, content: Said, swap: Swap) -> Said:
        return replace(content, who=content.who.swapped(swap))

    def check_in_file(self, content: Said, campaign: Campaign) -> None:
        content.who.check_in_file()


CHAT = ChatKind()
