from django.db import models

from campaigns.keys import KEY_LENGTH
from characters.models.character import Character


class CounterChange(models.Model):
    """One change since a counter was last set. Undo strikes one out, and replays the rest."""

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="counter_changes", db_index=False
    )
    counter = models.CharField(max_length=KEY_LENGTH, help_text="Its key.")
    roll = models.CharField(max_length=KEY_LENGTH, blank=True, help_text="The applied entry's key.")
    value = models.IntegerField(help_text="Beforehand. A replay starts from the first change's.")
    maximum = models.PositiveIntegerField(help_text="Beforehand.")
    by = models.BigIntegerField(help_text="What was asked for, whether or not it fitted.")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["character", "counter"], name="changes_of_a_counter")]

    def __str__(self) -> str:
        return f"{self.character}: {self.by:+}"
