from django.db import models

from campaigns.models import Campaign, Entry, Viewer
from history.counts import Stored
from web.text import NAME_LENGTH


class SessionName(models.Model):
    """A session is not stored, so its name and summary hang on one of its public entries."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="session_names")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    summary = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class RecapChoice(models.Model):
    """The GM has kept a public entry in its session's recap, or hidden it there."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="recap_choices")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    is_kept = models.BooleanField()

    def __str__(self) -> str:
        return "Kept" if self.is_kept else "Hidden"


class Digest(models.Model):
    """What a block of a campaign's entries comes to. `history.digests` makes it on first use."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="digests", db_index=False)
    first = models.BigIntegerField(help_text="An entry's id.")
    last = models.BigIntegerField()
    earliest = models.DateTimeField()
    latest = models.DateTimeField()
    stretches = models.JSONField()
    public_counts = models.JSONField()
    own_counts = models.JSONField(help_text="What each seat sees besides, by its id.")
    gm_counts = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "last"], name="digest_order")]

    def __str__(self) -> str:
        return f"Entries {self.first} to {self.last}"

    def covers_any(self, entry_ids: set[int]) -> bool:
        return any(self.first <= pk <= self.last for pk in entry_ids)

    def counts_for(self, viewer: Viewer) -> list[Stored]:
        if viewer.is_gm:
            return [self.gm_counts]
        own = self.own_counts.get(str(viewer.seat_id))
        return [self.public_counts, own] if own else [self.public_counts]


class Words(models.Model):
    """An entry's folded text, made with its digest.

    On SQLite, triggers copy it to an FTS5 index. A migration that alters this table drops them.
    A transaction must read something before it deletes from here: after another connection's
    VACUUM, SQLite 3.40 otherwise says that there is no such table.
    """

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    players = models.TextField(help_text="What a player who may see the entry is shown.")
    gm = models.TextField(help_text="What the GM is shown, if that differs.")

    class Meta:
        verbose_name_plural = "words"

    def __str__(self) -> str:
        return self.players
