import msgspec
from django.db import models

from campaigns.models import Campaign
from campaigns.queries import campaign_query
from rules.limits import Limits
from rules.turns import Order

MOST_PLACES = 60
ROUNDS = Limits(1, 1_000_000)
BY_FORMULA, BY_HAND = "formula", "hand"


class TurnOrder(models.Model):
    """A campaign's fight, if one is on, and how the last one was put in order."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="turn_order")
    by = models.CharField(max_length=64, help_text="A pick, “formula” or “hand”.")
    formula = models.TextField(blank=True)
    low_first = models.BooleanField(default=False)
    stored_order = models.JSONField(null=True, help_text="Of character keys. Null between fights.")

    def __str__(self) -> str:
        return f"The turn order of {self.campaign}"

    @property
    def order(self) -> Order | None:
        return msgspec.convert(self.stored_order, Order) if self.stored_order else None


def order_of(campaign: Campaign) -> Order | None:
    return next((row.order for row in _turn_orders(campaign)), None)


def keep_order(campaign: Campaign, order: Order | None) -> None:
    TurnOrder.objects.filter(campaign=campaign).update(stored_order=msgspec.to_builtins(order))


@campaign_query()
def _turn_orders(campaign_id: int) -> models.QuerySet[TurnOrder]:
    return TurnOrder.objects.filter(campaign_id=campaign_id)
