from functools import cached_property

import msgspec
from django.db import models

from campaigns.models import Keyed, Seat
from cast.spreadsheets.tables import Table
from characters.models import Character
from web.text import NAME_LENGTH


class Roster(Keyed):
    """A spreadsheet as it was read, kept so that its preview need not send it again and again."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="rosters")
    source = models.TextField(blank=True, help_text="The file's name. Empty for a paste.")
    stored_tables = models.JSONField()

    def __str__(self) -> str:
        return self.source or "what you pasted"

    @cached_property
    def tables(self) -> list[Table]:
        return msgspec.convert(self.stored_tables, list[Table])


class Origin(models.Model):
    """The row that made an NPC or last updated it, by which the same row finds it again."""

    npc = models.OneToOneField(Character, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    scene = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="The row's first.")
    order = models.PositiveSmallIntegerField(help_text="Among rows of that name and scene.")
    content = models.TextField(help_text="A fingerprint of the row's other cells.")
    note = models.TextField(blank=True, help_text="A fingerprint of the last note that it brought.")

    def __str__(self) -> str:
        return self.name

    @property
    def row(self) -> tuple[str, str, int, str]:
        return self.name, self.scene, self.order, self.content
