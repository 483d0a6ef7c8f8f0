"""An entry that is just a line of news. Its content is the sentence."""

from typing import Any

from campaigns.files import Swap
from campaigns.kinds import Kind
from campaigns.models import Audience, Campaign, Entry, Facts
from web.values import Value


class Notice(Value, frozen=True, kw_only=True):
    sentence: str


class NoticeKind(Kind[str, Notice]):
    name, label = "notice", "Notices"
    facts = Notice
    template = "campaigns/entries/notice.html"
    has_free_text = False
    has_record = False

    def content_type(self) -> Any:
        return str

    def facts_of(self, content: str) -> Notice:
        return Notice(sentence=content)

    def read(self, facts: Facts, record: Any) -> str:
        return str(facts["sentence"])

    def is_routine(self, entry: Entry) -> bool:
        """Not that the GM has overruled a roll, nor news for one player."""
        return not entry.amends_id and entry.audience in (Audience.PUBLIC, Audience.SECRET)

    def swapped(self, content: str, swap: Swap) -> str:
        return content

    def check_in_file(self, content: str, campaign: Campaign) -> None:
        """Any sentence will do."""


class AnnouncementKind(NoticeKind):
    """A notice that nobody should miss, such as a new house rule or why a contest is off."""

    name, label = "announcement", "Announcements"

    def css_class(self, facts: Notice, audience: str) -> str:
        return "notice"

    def is_routine(self, entry: Entry) -> bool:
        return False


class BlankKind(NoticeKind):
    """An entry that shows nothing: one that was taken back, or one that only amends another.

    It is drawn as a hidden article, so that a page can say how far it has got.
    """

    name, label = "blank", "Blanks"
    template = "campaigns/entries/blank.html"

    def content_type(self) -> Any:
        return bool

    def facts_of(self, content: Any) -> Notice:
        return Notice(sentence="")

    def read(self, facts: Facts, record: Any) -> Any:
        return True

    def css_class(self, facts: Notice, audience: str) -> str:
        return "notice blank"

    def is_routine(self, entry: Entry) -> bool:
        return False


NOTICE, ANNOUNCEMENT, BLANK = NoticeKind(), AnnouncementKind(), BlankKind()
