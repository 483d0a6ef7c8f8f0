"""The approvals and contests that wait in a campaign, read in a fixed number of queries."""

from django.db.models import Prefetch, QuerySet

from campaigns.panels import campaign_rows
from systems.d20.models import Approval, Contest, Side


@campaign_rows("character", "skill", "target")
def open_approvals(campaign_id: int) -> QuerySet[Approval]:
    return Approval.objects.filter(campaign_id=campaign_id, is_open=True)


@campaign_rows(Prefetch("sides", Side.objects.select_related("character", "skill")))
def open_contests(campaign_id: int) -> QuerySet[Contest]:
    return Contest.objects.filter(campaign_id=campaign_id, is_open=True)
