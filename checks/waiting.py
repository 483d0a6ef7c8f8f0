"""What waits in a campaign."""

from django.apps import apps
from django.db.models import Prefetch, QuerySet

from campaigns.models import Campaign
from campaigns.panels import campaign_rows
from checks.models import Call, CalledRoll
from checks.models.waiting import Waiting


@campaign_rows(
    "skill", "target", Prefetch("rolls", CalledRoll.objects.select_related("character", "entry"))
)
def open_calls(campaign_id: int) -> QuerySet[Call]:
    return Call.objects.filter(campaign_id=campaign_id, is_open=True)


def everything_waiting(campaign: Campaign) -> dict[str, str]:
    """Descriptions by key, of whatever sort any system keeps. It is too slow for a panel."""
    sorts = [model for model in apps.get_models() if issubclass(model, Waiting)]
    return {
        each.key: description
        for sort in sorts
        for each in sort._default_manager.filter(campaign=campaign, is_open=True)
        if (description := each.description)
    }
