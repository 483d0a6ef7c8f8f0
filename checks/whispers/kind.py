"""A whisper in the feed. It is a private entry, and its seat is the player's, whoever wrote it."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from campaigns.chat import Spoken, said_in_markdown
from campaigns.files import Swap
from campaigns.kinds import Cells, Kind
from campaigns.models import Campaign, Viewer
from campaigns.panels import Board
from web.direction import isolate
from web.faults import require
from web.markdown import escape_markdown

THE_GM = "the GM"


class Whispered(Spoken, kw_only=True):
    sender: str
    to: str = ""
    """A player's name, or none for the GM."""
    hearer: str = ""
    """The character that it named, if that player has several."""

    @property
    def recipient(self) -> str:
        return f"{self.hearer} ({self.to})" if self.hearer else self.to or THE_GM

    @property
    def answer_to(self) -> str:
        return THE_GM if self.to else self.sender


class Whisper(Whispered, kw_only=True):
    sentence: str


class WhisperKind(Kind[Whispered, Whisper]):
    name, label = "whisper", "Whispers"
    facts = Whisper
    template = "checks/whispers/entry.html"
    buttons = "checks/whispers/answer.html"
    is_always_private = True
    has_free_text = False
    has_record = False

    def content_type(self) -> Any:
        return Whispered

    def facts_of(self, content: Whispered) -> Whisper:
        sentence = f"{content.sender} whispers to {content.recipient}: {content.words}"
        return Whisper(sentence=sentence, **asdict(content))

    def offer(self, facts: Whisper, viewer: Viewer, board: Board) -> bool:
        """Whoever received it can answer."""
        return viewer.is_gm != bool(facts.to)

    def csv_rows(self, facts: Whisper) -> Iterable[Cells]:
        return [{"Who": facts.sender, "What": f"Whisper to {facts.recipient}", "Text": facts.text}]

    def markdown(self, facts: Whisper) -> str:
        sender, to = (isolate(escape_markdown(name)) for name in (facts.sender, facts.recipient))
        return said_in_markdown(f"{sender} whispers to {to}", facts.text, formatted=facts.formatted)

    def swapped(self, content: Whispered, swap: Swap) -> Whispered:
        return content

    def check_in_file(self, content: Whispered, campaign: Campaign) -> None:
        require(content.sender.strip(), "sender", "must not be blank.")


WHISPER = WhisperKind()
