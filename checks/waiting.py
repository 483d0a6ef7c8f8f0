"""The calls that wait in a campaign, read in a fixed number of queries."""

from django.db.models import Prefetch, QuerySet

from campaigns.panels import campaign_rows
from checks.models import Call, CalledRoll


@campaign_rows(
    "skill", "target", Prefetch("rolls", CalledRoll.objects.select_related("character", "entry"))
)
def open_calls(campaign_id: int) -> QuerySet[Call]:
    return Call.objects.filter(campaign_id=campaign_id, is_open=True)
