"""Removing rows, a few at a time: those of a deleted campaign, and old receipts."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.files import every_list
from campaigns.models import Campaign, Receipt
from transfer import erasing
from transfer.models import Importing
from transfer.pacing import Pacer

ROWS_A_TURN = 500
SILENCE_OF_A_DEAD_IMPORT = timedelta(minutes=2)
RECEIPT_LIFE = timedelta(days=30)
"""Far longer than a page left open on a sleeping phone waits to try a form again."""


def sweep() -> None:
    """Finishes what a crash left undone."""
    dead = Importing.objects.filter(seen_at__lt=timezone.now() - SILENCE_OF_A_DEAD_IMPORT)
    for campaign_id in list(dead.values_list("campaign", flat=True)):
        give_up_import(campaign_id)
    for campaign_id in list(_deleted().values_list("pk", flat=True)):
        clear(campaign_id)


def give_up_import(campaign_id: int) -> None:
    """Unless it has just finished. Its mark goes too, which stops an import that is still alive."""
    with transaction.atomic():
        Importing.objects.filter(campaign=campaign_id).delete()
        unfinished = Campaign.objects.filter(pk=campaign_id, state=Campaign.State.IMPORTING)
        unfinished.update(state=Campaign.State.DELETED)
    clear(campaign_id)


def clear(campaign_id: int) -> None:
    """It touches no campaign that is not marked as deleted."""
    if not _deleted().filter(pk=campaign_id).exists():
        return
    pacer = Pacer()
    for each in reversed(every_list()):  # a row goes before any that it refers to
        if (rows := each.to_clear(campaign_id)) is not None:
            _delete(rows, pacer, each.cleared_at_once)
    with pacer.turn():
        Campaign.objects.filter(pk=campaign_id).delete()
        erasing.owe()
    transaction.on_commit(erasing.erase_if_owed)


def prune_receipts() -> None:
    _delete(Receipt.objects.filter(created_at__lt=timezone.now() - RECEIPT_LIFE), Pacer())


def _deleted() -> QuerySet[Campaign]:
    return Campaign.objects.filter(state=Campaign.State.DELETED)


def _delete(rows: QuerySet[Any], pacer: Pacer, at_once: int = ROWS_A_TURN) -> None:
    while some := list(rows.values_list("pk", flat=True)[:at_once]):
        with pacer.turn():
            rows.model.objects.filter(pk__in=some).delete()
