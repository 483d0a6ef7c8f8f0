from django.db import models

from web.text import NAME_LENGTH

ABOUT_LENGTH = 2_000


class SheetFields(models.Model):
    """What a person writes on a sheet.

    A field here is copied, merged and saved with the rest. A form field of the same name edits it.
    """

    name = models.CharField(max_length=NAME_LENGTH)
    about = models.TextField(max_length=ABOUT_LENGTH, blank=True, default="")
    scores = models.JSONField(default=dict, help_text="By ability. An NPC's may be missing.")
    training = models.JSONField(
        default=dict, help_text="By skill key: ranks in 3d6, and 1 for a chosen discipline in d20."
    )

    # d20
    level = models.PositiveSmallIntegerField(default=1)
    proficient = models.JSONField(default=list, help_text="Abilities.")
    swaps = models.PositiveSmallIntegerField(default=0)
    sd_max = models.PositiveSmallIntegerField(default=0)  # only `ledger` writes it

    class Meta:
        abstract = True
