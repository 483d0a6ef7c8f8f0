"""What a campaign keeps at hand for its characters."""

import msgspec
from django.db import models

from campaigns.models import Campaign
from rules.conditions import Condition
from rules.counters import Counter
from web.text import NAME_LENGTH


class StartingCounter(models.Model):
    """Every new sheet gets these, in this order."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="starting_counters")
    name = models.CharField(max_length=NAME_LENGTH)
    maximum = models.PositiveIntegerField(default=0, help_text="0 leaves it blank.")
    is_number = models.BooleanField(default=False)
    value = models.IntegerField(null=True, help_text="A number's. Null leaves it blank.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def counter(self) -> Counter:
        if self.is_number:
            return Counter.number(self.name, self.value)
        return Counter.full(self.name, self.maximum)


class UsedCondition(models.Model):
    """A condition as it was last given, so that it can be given again with one tap."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="used_conditions")
    terms = models.JSONField(help_text="A `Condition`.")
    is_secret = models.BooleanField(default=False, help_text="Its bearer was off stage.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.condition.name

    @property
    def condition(self) -> Condition:
        return msgspec.convert(self.terms, Condition)


class UsualRest(models.Model):
    """What the GM chose for the last rest."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    terms = models.JSONField(help_text="A `Rest`.")

    def __str__(self) -> str:
        return f"The usual rest of {self.campaign}"
