"""The feed as one reader may see it, any distance back, a batch at a time."""

from collections.abc import Iterator

from campaigns.feed import Seen, see
from campaigns.models import Campaign, Viewer
from campaigns.models.entry import EntryQuerySet

FIRST_BATCH = 64
"""Enough for a page with no filter. Each after it is twice the last, up to `BATCH`."""
BATCH = 1000


def read(
    campaign: Campaign, entries: EntryQuerySet, viewer: Viewer, *, newest_first: bool = False
) -> Iterator[Seen]:
    """Each batch starts from the last id, so the cost of one does not grow with the campaign."""
    order, beyond = ("-pk", "pk__lt") if newest_first else ("pk", "pk__gt")
    visible = entries.narrowed_for(viewer).defer("record").order_by(order)
    batch = list(visible[:FIRST_BATCH])
    while batch:
        for entry in batch:
            if seen := see(campaign, entry, viewer):
                yield seen
        batch = list(visible.filter(**{beyond: batch[-1].pk})[: min(2 * len(batch), BATCH)])
