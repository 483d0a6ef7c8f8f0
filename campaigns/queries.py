from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.db.models import Model, Prefetch, QuerySet, prefetch_related_objects

from campaigns.models import Campaign
from web.prepared import prepared

M = TypeVar("M", bound=Model)


def campaign_query(
    *related: "str | Prefetch[Any]",
) -> Callable[[Callable[[int], QuerySet[M]]], Callable[[Campaign], list[M]]]:
    """A prepared query for a panel of the room: it takes a campaign, and prefetches `related`.

    Most such lists are empty most of the time, and a prefetch then costs nothing.
    """

    def decorate(build: Callable[[int], QuerySet[M]]) -> Callable[[Campaign], list[M]]:
        query = prepared(build)

        @wraps(build)
        def read(campaign: Campaign) -> list[M]:
            rows = query(campaign.pk)
            for row in rows:
                if hasattr(row, "campaign_id"):
                    row._state.fields_cache["campaign"] = campaign  # as a related manager does
            prefetch_related_objects(rows, *related)
            return rows

        return read

    return decorate
