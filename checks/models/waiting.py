from django.db import models
from django.utils import timezone

from campaigns.models import Campaign, Keyed
from web.refusals import Refused


class Waiting(Keyed):
    """Something that waits for a tap. Closed, it stays to tell a late tap what happened."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    is_open = models.BooleanField(default=True)
    outcome = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["pk"]
        indexes = [
            models.Index(
                fields=["campaign"], condition=models.Q(is_open=True), name="open_%(class)ss"
            )
        ]

    @property
    def since(self) -> float:
        return self.created_at.timestamp()

    @property
    def description(self) -> str:
        """For the GM: what closing it would lose. Blank if nothing."""
        return str(self)

    def require_open(self) -> None:
        if not self.is_open:
            raise Refused(f"Too late: {self.outcome}.")

    def close(self, outcome: str) -> None:
        self.is_open, self.outcome = False, outcome
        self.save()
