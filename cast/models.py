from functools import cached_property

import msgspec
from django.db import models

from campaigns.models import Keyed, Seat
from cast.spreadsheets.tables import Table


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
