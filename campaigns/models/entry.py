from typing import Any

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign, Keyed
from campaigns.models.seat import Seat, Viewer

Facts = dict[str, Any]

ONLOOKER = Viewer(seat_id=0, is_gm=False)
"""Someone with no seat, who sees only what is public, as players see it."""


class Audience(models.TextChoices):
    PUBLIC = "public", "Public"
    PRIVATE = "private", "Private"
    BLIND = "blind", "Blind"
    SECRET = "secret", "Secret"


class EntryQuerySet(models.QuerySet["Entry"]):
    def narrowed_for(self, viewer: Viewer) -> "EntryQuerySet":
        """Skips in SQL the rows that `facts_for` would withhold, so that pages come out full."""
        if viewer.is_gm:
            return self
        own = models.Q(seat_id=viewer.seat_id) & ~models.Q(audience=Audience.SECRET)
        return self.filter(models.Q(audience=Audience.PUBLIC) | own)


class Entry(Keyed):
    """One thing that happened, as it was then. Within a campaign, id order is commit order."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    kind = models.CharField(max_length=16)
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.PUBLIC)
    seat = models.ForeignKey(
        Seat, models.CASCADE, null=True, help_text="Who is in on it, if private or blind."
    )
    facts = models.JSONField(help_text="What the GM sees. Always has a `sentence`.")
    player_facts = models.JSONField(null=True, help_text="What players see, if that is less.")
    record = models.JSONField(null=True, help_text="What the facts came from. Never shown.")
    amends = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "id"], name="feed_order")]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return str(self.facts["sentence"])

    def facts_for(self, viewer: Viewer) -> Facts | None:
        """All that a viewer may know of this entry. Every page, frame and download asks here."""
        facts: Facts = self.facts
        if viewer.is_gm:
            return facts
        is_own = self.seat_id == viewer.seat_id and self.audience != Audience.SECRET
        if self.audience == Audience.PUBLIC or is_own:
            return self.player_facts or facts
        return None
