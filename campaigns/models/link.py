"""The ways into a seat. A `browser` or a `used_by` here is a `Browser.mark`."""

from django.db import models

from campaigns.keys import DIGEST_LENGTH
from campaigns.models.campaign import Keyed
from campaigns.models.seat import Seat


class Link(models.Model):
    """A link for one browser: to a seat or, with no seat, to hosting. Only its digest is kept."""

    digest = models.CharField(max_length=DIGEST_LENGTH, unique=True)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True)
    expires_at = models.DateTimeField()
    used_by = models.CharField(max_length=DIGEST_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"link for {self.seat or 'the host'}"


class Knock(Keyed):
    """Someone with the invitation says "I've played before", and waits for the GM's word."""

    seat = models.ForeignKey(Seat, models.CASCADE)
    admitted = models.BooleanField(default=False)
    browser = models.CharField(max_length=DIGEST_LENGTH, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"knock for {self.seat}"

    @property
    def code(self) -> str:
        """Shown on both screens, so that the GM can ask aloud who is knocking."""
        return f"{int(self.key, 16) % 10_000:04}"


class Entrance(models.Model):
    """A browser made or recovered this seat, so asking again gets it the same one."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="entrances")
    browser = models.CharField(max_length=DIGEST_LENGTH)
    form = models.CharField(
        max_length=DIGEST_LENGTH,
        blank=True,
        help_text="For a new campaign, the digest of the form that made it.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "browser", "form", condition=~models.Q(form=""), name="one_campaign_a_form"
            )
        ]

    def __str__(self) -> str:
        return f"entrance of {self.seat}"


class HostSignOut(models.Model):
    """Signs out every browser that became a host before it, but for the one that asked."""

    spared = models.CharField(max_length=DIGEST_LENGTH)

    def __str__(self) -> str:
        return f"sign-out {self.pk} of the hosts"
