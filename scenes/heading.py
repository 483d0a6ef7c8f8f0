"""A scene's public title and picture, which head what follows it in the feed."""

from typing import Any

from msgspec.structs import asdict, replace

from campaigns.files import Swap
from campaigns.kinds import Kind
from campaigns.models import Campaign
from web.direction import isolate
from web.faults import clean_name
from web.markdown import escape_markdown
from web.values import Row, Value

UNTITLED = "A new scene"


class Opening(Row, kw_only=True):
    title: str = ""
    picture: str = ""
    news: str = ""
    """What else the table must know of the change, so that it takes no second line."""


class Heading(Value, frozen=True, kw_only=True):
    sentence: str
    title: str
    picture: str = ""
    news: str = ""

    @property
    def label(self) -> str:
        return self.title or UNTITLED


class HeadingKind(Kind[Opening, Heading]):
    name, label = "scene", "Scenes"
    facts = Heading
    template = "scenes/heading.html"
    is_always_public = True
    has_free_text = False

    def content_type(self) -> Any:
        return Opening

    def facts_of(self, content: Opening) -> Heading:
        opening = f"Scene: {content.title}" if content.title else UNTITLED
        return Heading(sentence=f"{opening}. {content.news}".rstrip(), **asdict(content))

    def css_class(self, facts: Heading, audience: str) -> str:
        return "scene-title"

    def markdown(self, facts: Heading) -> str:
        return isolate(f"**{escape_markdown(facts.label)}** {escape_markdown(facts.news)}".rstrip())

    def swapped(self, content: Opening, swap: Swap) -> Opening:
        return replace(content, picture=swap("picture", content.picture, "picture"))

    def check_in_file(self, content: Opening, campaign: Campaign) -> None:
        content.title = content.title and clean_name(content.title, "title")


HEADING = HeadingKind()
