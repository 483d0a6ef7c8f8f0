"""Telling an imported campaign from its original, whose name and date it keeps."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from campaigns.models import Campaign


def copy_labels(campaigns: Iterable[Campaign]) -> dict[int, str]:
    """By id, for those that have a twin among these. They count up in the order they came here."""
    twins = defaultdict[tuple[str, datetime], set[int]](set)
    for campaign in campaigns:
        twins[campaign.name, campaign.created_at].add(campaign.pk)
    labels = {}
    for ids in twins.values():
        if len(ids) > 1:
            first, *later = sorted(ids)
            labels[first] = "here first"
            labels |= {pk: f"imported copy {number}" for number, pk in enumerate(later, 1)}
    return labels
