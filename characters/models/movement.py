from django.db import models
from django.utils import timezone

from campaigns.models import Entry
from characters.models.character import Character


class Movement(models.Model):
    """One line of a character's ledger. The amounts add up to the character's SD."""

    class Kind(models.TextChoices):
        START = "start", "Starting pool"
        PAYMENT = "payment", "Spent"
        REFUND = "refund", "Returned"
        RESTORED = "restored", "Restored by the GM"
        TAKEN = "taken", "Taken by the GM"

    character = models.ForeignKey(Character, models.CASCADE, related_name="movements")
    kind = models.CharField(max_length=8, choices=Kind)
    amount = models.SmallIntegerField(help_text="What really moved; negative when spent.")
    asked = models.SmallIntegerField(
        null=True, help_text="What the GM asked to restore or take, if that was another amount."
    )
    maximum = models.PositiveSmallIntegerField(default=0, help_text="The pool's, at the time.")
    # Entries go only with their whole campaign, which takes these rows too.
    entry = models.ForeignKey(Entry, models.DO_NOTHING, null=True, db_index=False)
    turn = models.PositiveIntegerField(
        default=0, help_text="How often the entry's void had been undone. It is paid once a turn."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "entry", "character", "kind", "turn", name="pay_and_refund_once_a_turn"
            )
        ]

    def __str__(self) -> str:
        return f"{self.character}: {self.amount:+} SD"
