"""What a webhook is owed next. Every entry is read as the `ONLOOKER` sees it."""

from dataclasses import dataclass, field
from functools import cache

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaigns import feed
from campaigns.chat import CHAT
from campaigns.kinds import kinds_of
from campaigns.models import ONLOOKER, Campaign, Entry
from campaigns.systems import SYSTEMS
from checks.kinds import RollKind
from discord import limits
from discord.api import CALLING_NOBODY, NO_PREVIEWS, PICTURE_NAME, USERNAME, Message
from discord.models import Letter, Webhook
from discord.wording import Embed, embed_of, fitted, length
from handouts.card import HANDOUT
from pictures.files import webp_of
from web.fingerprints import fingerprint

MAY_REPEAT = "-# Sent again, as Discord did not answer. It may repeat the message above."
LETTER_LENGTH = limits.CONTENT_LENGTH - len(f"\n{MAY_REPEAT}")
GATHERED_LENGTH = limits.ALL_EMBEDS_LENGTH * 2 // 3
"""The rest is room for corrections."""
ENTRIES_A_LOOK = 100


@dataclass
class Parcel:
    """One request: a letter, new entries, or a message that is edited. It may hold nothing."""

    place: int
    """The webhook's, once this has gone."""
    letter: Letter | None = None
    embeds: dict[int, Embed] = field(default_factory=dict)
    """By entry id."""
    edits: str = ""
    """The id of a message. With no embeds left, it is deleted."""

    @property
    def is_empty(self) -> bool:
        return not (self.letter or self.embeds or self.edits)

    @property
    def name(self) -> str:
        """The same on a second try, which may have gathered more. An edit is safe to repeat."""
        if self.letter:
            return f"letter {self.letter.pk}"
        return "" if self.edits or self.is_empty else f"entry {next(iter(self.embeds))}"

    def message(self, campaign: Campaign, *, may_repeat: bool) -> Message:
        if self.edits and not self.embeds:
            return Message({}, self.edits)
        body, embeds = {**CALLING_NOBODY}, fitted([*self.embeds.values()])
        if embeds:
            body["embeds"] = [each.as_sent() for each in embeds]
        picture = b""
        if embeds and embeds[0].picture is not None:
            body["attachments"] = []  # or an edit would keep the old one
            if picture := webp_of(campaign, embeds[0].picture):
                body["attachments"].append({"id": 0, "filename": PICTURE_NAME})
                body["embeds"][0]["image"] = {"url": f"attachment://{PICTURE_NAME}"}
        if self.letter:
            body |= NO_PREVIEWS
        if not self.edits:
            body["username"] = USERNAME
        if lines := [*([self.letter.content] if self.letter else []), *[MAY_REPEAT] * may_repeat]:
            body["content"] = "\n".join(lines)
        return Message(body, self.edits, picture)

    def has_room_for(self, embed: Embed) -> bool:
        """A handout has a message to itself, so that taking it back can delete that."""
        together = (*self.embeds.values(), embed)
        return not self.embeds or (
            len(together) <= limits.EMBEDS
            and sum(length(each.description) for each in together) <= GATHERED_LENGTH
            and all(each.picture is None for each in together)
        )


def with_something_owed(webhooks: QuerySet[Webhook]) -> QuerySet[Webhook]:
    news = _news(OuterRef("campaign"), OuterRef("place"), OuterRef("chat_after"))
    return webhooks.filter(Exists(news) | Exists(Letter.objects.filter(webhook=OuterRef("pk"))))


def next_parcel(webhook: Webhook) -> Parcel:
    parcel = Parcel(webhook.place, webhook.letters.first())
    if parcel.letter:
        return parcel
    news = _news(webhook.campaign_id, webhook.place, webhook.chat_after)
    for entry in news.defer("record").order_by("pk")[:ENTRIES_A_LOOK]:
        subject = entry.amends or entry
        posting = webhook.postings.filter(entry=subject).first()
        embed = _embed(webhook, subject)
        if subject.pk in parcel.embeds:
            pass
        elif posting and posting.message:
            if posting.digest != fingerprint(embed):
                return parcel if parcel.embeds else _edit(webhook, posting.message, entry.pk)
        elif embed and (posting or not entry.amends):  # else it was before the connecting
            if not parcel.has_room_for(embed):
                return parcel
            parcel.embeds[subject.pk] = embed
        parcel.place = entry.pk
    return parcel


def _edit(webhook: Webhook, message: str, place: int) -> Parcel:
    postings = webhook.postings.filter(message=message).select_related("entry").order_by("position")
    embeds = {each.entry_id: embed for each in postings if (embed := _embed(webhook, each.entry))}
    return Parcel(place, embeds=embeds, edits=message)


def _embed(webhook: Webhook, entry: Entry) -> Embed | None:
    seen = feed.see(webhook.campaign, entry, ONLOOKER)
    return seen and embed_of(seen)


def _news(campaign: int | F, place: int | F, chat_after: int | F | None) -> QuerySet[Entry]:
    wanted = Q(kind__in=_posted_kinds()) | Q(amends__isnull=False)
    if chat_after is not None:
        wanted |= Q(kind=CHAT.name, pk__gt=chat_after)
    return Entry.objects.narrowed_for(ONLOOKER).filter(wanted, campaign=campaign, pk__gt=place)


@cache
def _posted_kinds() -> set[str]:
    kinds = (kind for system in SYSTEMS for kind in kinds_of(system).values())
    return {kind.name for kind in kinds if isinstance(kind, RollKind) or kind is HANDOUT}
