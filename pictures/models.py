from typing import Any, Self

from django.db import models
from django.utils import timezone

from campaigns.keys import KEY_LENGTH
from campaigns.models import Campaign, Keyed, Seat, Viewer


class Picture(Keyed):
    """It never changes, so a browser may keep it. Cards and `Pictured` things hold its key."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    unsaved_by = models.ForeignKey(
        Seat, models.CASCADE, null=True, related_name="+", help_text="Until its form is saved."
    )
    by_player = models.BooleanField(default=False, help_text="It counts against their limit.")
    after_entry = models.BigIntegerField(default=0, help_text="The latest entry when it came.")
    created_at = models.DateTimeField(default=timezone.now)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    size = models.PositiveIntegerField(help_text="The bytes of `whole`.")
    # Last, since SQLite reads through a long column to reach those after it.
    thumbnail = models.BinaryField()
    whole = models.BinaryField()

    def __str__(self) -> str:
        return f"picture {self.key}"


class Pictured(models.Model):
    """Something in a campaign that may have a picture, which is then as secret as it is."""

    picture = models.CharField(max_length=KEY_LENGTH, blank=True, help_text="Its key.")

    class Meta:
        abstract = True

    @classmethod
    def of_campaign(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls._default_manager.filter(campaign=campaign)

    @classmethod
    def shown_to(cls, campaign: Campaign, viewer: Viewer) -> models.QuerySet[Any]:
        """Those whose pictures a player or a watcher sees, other than on cards."""
        return cls._default_manager.none()
