"""A line that someone says to the whole table."""

from typing import Any

import msgspec

from campaigns.files import Swap
from campaigns.kinds import Cells, Kind
from campaigns.models import Campaign, Facts
from campaigns.who import Who
from web.direction import isolate
from web.markdown import escape_markdown
from web.values import Row, Value


class Said(Row, kw_only=True):
    who: Who
    text: str


class Chat(Value, frozen=True, kw_only=True):
    sentence: str
    who: Who
    text: str


class ChatKind(Kind[Said, Chat]):
    name, label = "chat", "Chat"
    facts = Chat
    template = "campaigns/entries/chat.html"
    is_always_public = True
    has_free_text = False

    def content_type(self) -> Any:
        return Said

    def facts_of(self, content: Said) -> Chat:
        who, text = content.who, content.text
        return Chat(sentence=f"{who.name}: {text}", who=who, text=text)

    def record_of(self, content: Said) -> None:
        """The facts hold it all."""

    def read(self, facts: Facts, record: Any) -> Said:
        return Said(who=msgspec.convert(facts["who"], Who), text=facts["text"])

    def matches(self, facts: Chat, character: str, verdict: str) -> bool:
        return facts.who.key == character and not verdict

    def csv_rows(self, facts: Chat) -> list[Cells]:
        return [{"Who": facts.who.name, "Text": facts.text}]

    def markdown(self, facts: Chat) -> str:
        return f"**{isolate(escape_markdown(facts.who.name))}:** {escape_markdown(facts.text)}"

    def swapped(self, content: Said, swap: Swap) -> Said:
        return Said(who=content.who.swapped(swap), text=content.text)

    def check_in_file(self, content: Said, campaign: Campaign) -> None:
        content.who.check_in_file()


CHAT = ChatKind()
