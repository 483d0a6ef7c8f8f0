"""A scene's public title, which heads what follows it in the feed."""

from typing import Any

from campaigns.files import Swap
from campaigns.kinds import Kind
from campaigns.models import Campaign
from web.direction import isolate
from web.faults import clean_name
from web.markdown import escape_markdown
from web.values import Row, Value


class Opening(Row, kw_only=True):
    title: str
    news: str = ""
    """What else the table must know of the change, so that it takes no second line."""


class Heading(Value, frozen=True, kw_only=True):
    sentence: str
    title: str
    news: str = ""


class HeadingKind(Kind[Opening, Heading]):
    name, label = "scene", "Scenes"
    facts = Heading
    template = "scenes/heading.html"
    is_always_public = True
    has_free_text = False

    def content_type(self) -> Any:
        return Opening

    def facts_of(self, content: Opening) -> Heading:
        sentence = f"Scene: {content.title}. {content.news}".rstrip()
        return Heading(sentence=sentence, title=content.title, news=content.news)

    def css_class(self, facts: Heading, audience: str) -> str:
        return "scene-title"

    def markdown(self, facts: Heading) -> str:
        return f"**{isolate(escape_markdown(facts.title))}** {escape_markdown(facts.news)}".rstrip()

    def swapped(self, content: Opening, swap: Swap) -> Opening:
        return content

    def check_in_file(self, content: Opening, campaign: Campaign) -> None:
        content.title = clean_name(content.title, "title")


HEADING = HeadingKind()
