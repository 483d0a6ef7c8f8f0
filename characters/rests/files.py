"""The last rest's choices, in a campaign's file."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from campaigns.files import Draft, Export, FileList, Swap
from characters.rests.rest import SOME_SD, Rest, last_rest, remember
from web.faults import clean_name, require_within
from web.values import Row


class RestRow(Row, kw_only=True):
    left_out: tuple[str, ...] = ()
    npcs: tuple[str, ...] = ()
    first_counter: bool = True
    other_counters: tuple[str, ...] = ()
    sd: bool = True
    sd_amount: int | None = None
    conditions: bool = True


class LastRest(FileList[RestRow]):
    name, row, most = "rest", RestRow, 1

    def export(self, export: Export) -> Iterator[RestRow]:
        if (rest := last_rest(export.campaign)) != Rest():
            yield RestRow(**asdict(rest) | _who(rest, export.swap))

    def add(self, draft: Draft, row: RestRow) -> None:
        if row.sd_amount is not None:
            require_within(SOME_SD, row.sd_amount, "sd_amount")
        row.other_counters = tuple(clean_name(n, "other_counters") for n in row.other_counters)
        remember(draft.campaign, Rest(**asdict(row) | _who(row, draft.swap)))


LAST_REST = LastRest()


def _who(rest: Rest | RestRow, swap: Swap) -> dict[str, Any]:
    return {
        field: tuple(filter(None, (swap("character", key, field) for key in getattr(rest, field))))
        for field in ("left_out", "npcs")
    }
