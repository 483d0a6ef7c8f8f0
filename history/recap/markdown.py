"""A recap to pass round. Users' text stays text."""

from collections.abc import Iterable
from datetime import tzinfo

from campaigns.chat import CHAT
from campaigns.feed import Seen
from campaigns.models import ONLOOKER, Campaign
from checks import card_text
from checks.cards import Card
from handouts.card import HANDOUT
from history.reading import read
from history.recap.sessions import Session, find_session
from history.recap.story import Fold, Story
from scenes.heading import Heading
from turns.card import ORDER_ROLL, order_sentence
from web.direction import isolate
from web.formatting import as_markdown
from web.markdown import escape_markdown, list_item, opening_no_list


def recap_markdown(campaign: Campaign, key: str, *, with_chat: bool = True) -> str:
    """To post, of the session that holds that public entry.

    It leaves out handouts, which could not be taken back from it.
    """
    unposted = [HANDOUT.name] if with_chat else [HANDOUT.name, CHAT.name]
    return markdown_of(find_session(campaign, key), without=unposted)


def markdown_of(
    session: Session, zone: tzinfo | None = None, *, without: Iterable[str] = ()
) -> str:
    """It is dated only for a reader with a zone. `without` names kinds of entry."""
    campaign, story = session.campaign, Story(session)
    entries = session.entries.exclude(kind__in=without)
    body = "".join(map(_line, story.tell(read(campaign, entries, ONLOOKER))))
    about = _text(campaign.name)
    if session.name:
        about = f"Session {session.number} of {about}"
    if zone:
        day = session.stretch.began.astimezone(zone)
        about += f", {day:%A} {day.day} {day:%B %Y}"
    totals = (f"**{label}:** {_text(text)}" for label, text in story.totals.items())
    opening = f"# {_text(str(session))}", opening_no_list(f"{about}.")
    summary = [as_markdown(session.summary).strip()] if session.summary else []
    return "\n\n".join([*opening, *summary, *totals, body.strip()]) + "\n"


def _line(told: Seen | Fold) -> str:
    if isinstance(told, Fold):
        return f"- *{told}*\n" if told.rolls else ""
    if isinstance(told.facts, Heading):
        return f"\n## {_text(told.facts.label)}\n\n"
    return list_item(opening_no_list(in_words(told)))


def in_words(told: Seen) -> str:
    _, kind, facts = told
    if not isinstance(facts, Card):
        return kind.markdown(facts)
    return _text(
        order_sentence(facts.results) if kind is ORDER_ROLL else card_text.in_a_story(facts)
    )


def _text(text: str) -> str:
    return isolate(escape_markdown(text))
