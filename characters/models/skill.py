from django.db import models

from campaigns.models import Campaign, Keyed
from web.text import NAME_LENGTH


class Skill(Keyed):
    """A 3d6 skill or a d20 discipline. A campaign has its own list, which the GM may change."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="skills")
    name = models.CharField(max_length=NAME_LENGTH)
    also_called = models.CharField(max_length=NAME_LENGTH, blank=True)
    ability = models.CharField(max_length=16)

    # 3d6
    modifier = models.SmallIntegerField(default=0)

    # d20
    aim = models.CharField(
        max_length=3, default="U", help_text="U for the world, T for a creature, or T/U."
    )
    target_ability = models.CharField(max_length=16, blank=True)
    sense = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return self.name
