from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models


def work_out_public_pools(apps: Apps, _: object) -> None:
    for character in list(apps.get_model("characters", "Character").objects.only("sd", "sd_max")):
        _estimate_maxima(character)
        if unseen := min(_public_balance(character), character.sd_max) - character.sd:
            character.sd_unseen = unseen
            character.save(update_fields=["sd_unseen"])


def _estimate_maxima(character: Any) -> None:
    """They were not kept. The most that the pool had yet held is the nearest to each.

    A refund that fell short shows one exactly, since it filled the pool.
    """
    balance = peak = 0
    maxima, last_for_roll = {}, dict[int | None, int]()
    lines = character.movements.order_by("pk").values_list("pk", "kind", "entry", "amount")
    for pk, kind, entry, amount in lines:
        balance += amount
        peak = max(peak, balance)
        is_full = kind == "refund" and amount < -last_for_roll[entry]
        maxima[pk] = balance if is_full else max(balance, min(peak, character.sd_max))
        last_for_roll[entry] = amount
    for maximum, run in groupby(maxima, maxima.get):
        pks = list(run)
        character.movements.filter(pk__range=(pks[0], pks[-1])).update(maximum=maximum)


def _public_balance(character: Any) -> int:
    columns = ("entry", "entry__audience", "amount", "maximum")
    balance = 0
    last_for_roll: dict[int, int] = {}
    for entry, audience, amount, maximum in character.movements.order_by("pk").values_list(
        *columns
    ):
        asked = -last_for_roll[entry] if entry in last_for_roll else amount
        after = min(max(balance + (asked if audience in (None, "public") else 0), 0), maximum)
        if entry:
            last_for_roll[entry] = after - balance
        balance = after
    return balance


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0007_keys_for_counters"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="sd_unseen",
            field=models.SmallIntegerField(
                default=0,
                help_text="How many more the other players see, who know of no hidden roll.",
            ),
        ),
        migrations.AddField(
            model_name="movement",
            name="asked",
            field=models.SmallIntegerField(
                help_text="What the GM asked to restore or take, if that was another amount.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="movement",
            name="maximum",
            field=models.PositiveSmallIntegerField(default=0, help_text="The pool's, at the time."),
        ),
        migrations.RunPython(work_out_public_pools),
    ]
