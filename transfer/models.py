"""What is on its way in from a file."""

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Keyed, Seat


class Importing(models.Model):
    """Marks a campaign that is still being filled. It goes stale, as a killed process is silent."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="importing")
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"import of {self.campaign}"


class Arrival(Keyed):
    """A character from another campaign, which waits for the GM's word."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="arrivals")
    character = models.JSONField(help_text="As in its file, already vetted.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.character["name"])
