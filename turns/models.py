from dataclasses import dataclass

import msgspec
from django.db import models

from campaigns.models import Campaign
from campaigns.queries import campaign_query
from rules.limits import Limits
from rules.turns import Order

MOST_PLACES = 60
ROUNDS = Limits(1, 1_000_000)
BY_FORMULA, BY_HAND = "formula", "hand"


class Together(models.TextChoices):
    NOBODY = "", "One by one"
    LIKES = "likes", "Like NPCs together"
    SIDES = "sides", "By side"


@dataclass(frozen=True)
class Method:
    by: str
    formula: str = ""
    low_first: bool = False
    together: str = Together.NOBODY
    each_round: bool = False


class TurnOrder(models.Model):
    """A campaign's fight, if one is on, and how the last one was put in order."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="turn_order")
    by = models.CharField(max_length=64, help_text="A pick, “formula” or “hand”.")
    formula = models.TextField(blank=True)
    low_first = models.BooleanField(default=False)
    together = models.CharField(max_length=8, choices=Together, blank=True, default="")
    each_round = models.BooleanField(default=False, help_text="It is rolled again each round.")
    stored_order = models.JSONField(null=True, help_text="Of character keys. Null between fights.")

    def __str__(self) -> str:
        return f"The turn order of {self.campaign}"

    @property
    def order(self) -> Order | None:
        stored = self.stored_order
        return msgspec.convert(stored, Order, str_keys=True) if stored else None

    @property
    def method(self) -> Method:
        return Method(self.by, self.formula, self.low_first, self.together, self.each_round)


def turn_order_of(campaign: Campaign) -> TurnOrder | None:
    return next(iter(_turn_orders(campaign)), None)


def order_of(campaign: Campaign) -> Order | None:
    kept = turn_order_of(campaign)
    return kept.order if kept else None


def keep_order(campaign: Campaign, order: Order | None) -> None:
    TurnOrder.objects.filter(campaign=campaign).update(stored_order=msgspec.to_builtins(order))


@campaign_query()
def _turn_orders(campaign_id: int) -> models.QuerySet[TurnOrder]:
    return TurnOrder.objects.filter(campaign_id=campaign_id)
