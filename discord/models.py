"""None of this is exported: a copy of a campaign must not post to the original's channel."""

from django.db import models
from django.utils import timezone

from campaigns.keys import KEY_LENGTH
from campaigns.models import Campaign, Entry
from discord.address import Address


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    number = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, blank=True)

    place = models.BigIntegerField(help_text="The id of the last entry that was dealt with.")
    chat_after = models.BigIntegerField(
        null=True, help_text="Chat after the entry with this id is posted too. Null for none."
    )

    rests_from = models.DateTimeField(default=timezone.now, help_text="The last claim or answer.")
    rest_seconds = models.FloatField(default=0, help_text="For this long, nothing is sent.")
    claim = models.CharField(
        max_length=KEY_LENGTH, blank=True, help_text="Set by the worker that is sending."
    )
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    unanswered = models.CharField(
        max_length=32, blank=True, help_text="Names a parcel that may or may not have arrived."
    )
    trouble = models.TextField(blank=True, help_text="Why posting waits or stopped, for the GM.")
    is_stopped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"webhook of {self.campaign}"

    @property
    def address(self) -> Address:
        return Address(self.number, self.token, self.thread)

    @property
    def seconds_to_wait(self) -> float:
        """A rest is a length of time and not a date, so a clock that is set back ends it too."""
        return self.rest_seconds - abs((timezone.now() - self.rests_from).total_seconds())


class Letter(models.Model):
    """A message that the GM asked for, until it has been sent."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="letters")
    what = models.CharField(max_length=32, help_text="Such as “the invitation”.")
    content = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.what


class Posting(models.Model):
    """Where an entry stands on Discord. With no message, it was revealed and is still owed."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="postings", db_index=False)
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    message = models.CharField(max_length=20, blank=True)
    position = models.PositiveSmallIntegerField(default=0)
    digest = models.CharField(max_length=16, blank=True, help_text="Of what it says there.")

    class Meta:
        indexes = [models.Index(fields=["webhook", "message"], name="postings_of_a_message")]

    def __str__(self) -> str:
        return f"entry {self.entry_id} in message {self.message}"


def working_webhook(campaign_id: int) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign_id, is_stopped=False).first()


def posts_chat(campaign_id: int) -> bool:
    return Webhook.objects.filter(campaign=campaign_id, chat_after__isnull=False).exists()
