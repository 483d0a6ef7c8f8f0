from django.db import models

from campaigns.models import Campaign, Entry, Seat, Travelling
from pictures.models import Pictured
from web.text import NAME_LENGTH


class Handout(Travelling, Pictured):
    """Only a GM ever reads this row. Players read the copy in the entry that shows it to them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handouts")
    title = models.CharField(max_length=NAME_LENGTH)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class Showing(models.Model):
    """An entry that shows a handout, and so must follow its changes."""

    handout = models.ForeignKey(Handout, models.CASCADE, related_name="showings")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    seat = models.ForeignKey(
        Seat, models.CASCADE, null=True, related_name="+", help_text="None: everyone."
    )

    class Meta:
        ordering = ["entry_id"]

    def __str__(self) -> str:
        return f"{self.handout} to {self.seat or 'everyone'}"
