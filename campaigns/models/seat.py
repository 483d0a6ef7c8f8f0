from typing import NamedTuple

from django.db import models
from django.utils import timezone

from campaigns.keys import DIGEST_LENGTH, KEY_LENGTH
from campaigns.models.campaign import Campaign, Keyed
from web.text import NAME_LENGTH


class Viewer(NamedTuple):
    """Whose eyes a page is drawn for."""

    seat_id: int
    is_gm: bool
    viewed_by_id: int | None = None
    """The seat of a GM who is viewing as this player."""

    @property
    def role(self) -> str:
        return "gm" if self.is_gm else "player"


class SeatQuerySet(models.QuerySet["Seat"]):
    def at_table(self) -> "SeatQuerySet":
        return self.filter(removed=False)


class Seat(Keyed):
    """One person's place in one campaign. A removed seat stays, for the sake of its rolls."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    is_gm = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    # Here and not in a browser's storage, which Safari empties after a week away.
    playing = models.CharField(
        max_length=KEY_LENGTH, blank=True, help_text="The character that its room opens on."
    )
    audiences = models.JSONField(
        default=dict, help_text="Who sees its rolls, by character key, where it has chosen."
    )
    unseen_whispers = models.JSONField(default=list, help_text="Their entries’ keys.")
    sign_outs = models.PositiveIntegerField(
        default=0, help_text="A browser that took the seat at a lower count has lost it."
    )
    spared = models.CharField(
        max_length=DIGEST_LENGTH, blank=True, help_text="The browser that signed the others out."
    )

    objects = SeatQuerySet.as_manager()

    submission = ""
    """The one-time token of the form that this seat is sending, if it carries one."""

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.pk, self.is_gm)

    def viewed_by(self, gm: "Seat") -> Viewer:
        return Viewer(self.pk, self.is_gm, viewed_by_id=gm.pk)

    def play(self, character_key: str) -> None:
        self.playing = character_key
        self.save(update_fields=["playing"])

    def audience_of(self, character_key: str, otherwise: str = "public") -> str:
        return str(self.audiences.get(character_key, otherwise))


class Receipt(models.Model):
    """Proof that a submission was carried out, so that a retry is not carried out again."""

    seat = models.ForeignKey(Seat, models.CASCADE, db_index=False)
    token = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("seat", "token", name="one_action_a_submission")]

    def __str__(self) -> str:
        return self.token


class Presence(models.Model):
    """One socket of a seat, on one process. It expires, as a killed process cannot say so."""

    seat = models.ForeignKey(Seat, models.CASCADE)
    process = models.CharField(max_length=16, db_index=True)
    expires_at = models.DateTimeField()
    is_hidden = models.BooleanField(
        default=False, help_text="Every page that the seat has on this process is out of sight."
    )

    def __str__(self) -> str:
        return f"{self.seat} on {self.process}"
