"""The history as files: a spreadsheet to sort, and a log to read. Users' text stays text."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from itertools import groupby
from typing import TextIO

from campaigns.feed import Seen
from campaigns.kinds import Cells
from campaigns.models import Audience
from web.markdown import escape_markdown, list_item
from web.spreadsheets import write_rows


def write_csv(file: TextIO, history: Iterable[Seen], zone: tzinfo, columns: Sequence[str]) -> None:
    write_rows(file, _rows(history, zone, columns))


def _rows(
    history: Iterable[Seen], zone: tzinfo, columns: Sequence[str]
) -> Iterator[Sequence[object]]:
    yield columns
    for entry, kind, facts in history:
        at = entry.created_at.astimezone(zone).isoformat(" ", "seconds")
        common: Cells = {
            "Time": at[:-6],
            "Zone": f"UTC{at[-6:]}",
            "Kind": entry.kind,
            "Audience": entry.audience,
            "Entry": f"e-{entry.key}",  # a bare key such as 12e3… would be read as a number
        }
        for cells in kind.csv_rows(facts):
            row = common | cells
            yield [row.get(column) for column in columns]


def write_markdown(file: TextIO, history: Iterable[Seen], zone: tzinfo, title: str) -> None:
    file.write(f"# {escape_markdown(title)}\n\nTimes are in {escape_markdown(str(zone))}.\n")
    timed = ((seen.entry.created_at.astimezone(zone), seen) for seen in history)
    for day, entries in groupby(timed, key=lambda pair: pair[0].date()):
        file.write(f"\n## {day:%A} {day.day} {day:%B %Y}\n\n")
        for at, (entry, kind, facts) in entries:
            hush = "" if entry.audience == Audience.PUBLIC else f"*({entry.audience})* "
            file.write(list_item(f"{at:%H:%M} {hush}{kind.markdown(facts)}"))
