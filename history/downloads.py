"""The history as files: a spreadsheet to sort, and a log to read. Users' text stays text."""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import tzinfo
from itertools import groupby
from typing import TextIO

from campaigns.models import Audience
from checks.cards import Face, Result
from history.reading import Seen, Shown
from web.direction import isolate

Cell = str | int | float | None

# Where Excel's list separator is a semicolon, a cell can begin after one, quoted or not.
FORMULA = re.compile(r"""^(?=\s*[-=+@－＝＋＠]|[\t\r])|(?<=[;\t\r\n])(?="*[-=+@－＝＋＠])""")
MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@^{}]|:(?=//)|(?<=www)\.")


def write_csv(file: TextIO, history: Iterable[Seen], zone: tzinfo, columns: list[str]) -> None:
    file.write("\N{BYTE ORDER MARK}")  # without it, Excel does not read UTF-8
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    for seen in history:
        for row in _rows(seen, zone):
            writer.writerow([_inert(row.get(column)) for column in columns])


def _rows(seen: Seen, zone: tzinfo) -> Iterator[dict[str, Cell]]:
    """One for each roller, so a contest has two."""
    entry, shown = seen
    at = entry.created_at.astimezone(zone).isoformat(" ", "seconds")
    common: dict[str, Cell] = {
        "Time": at[:-6],
        "Zone": f"UTC{at[-6:]}",
        "Kind": entry.kind,
        "Audience": entry.audience,
        "Entry": f"e-{entry.key}",  # a bare key such as 12e3… would be read as a number
    }
    if not shown.results:
        speaker = shown.who.name if shown.who else None
        yield common | {"Who": speaker, "Text": shown.text or shown.sentence}
    for place, result in enumerate(shown.results):
        yield common | {
            "Who": result.who.name,
            "What": isolate(result.title),
            "Dice": _dice(result.dice),
            "Sum": result.sum and f"({isolate(result.sum)})",  # as most begin with a plus
            "Against": result.goal,
            "Total": result.total,
            "Verdict": result.verdict and result.verdict.label,
            "Odds": result.odds and round(result.odds[0] / result.odds[1], 4),
            "SD": result.sd or None,
            "Tags": ", ".join(result.tags),
            "Overruled": ", ".join(_overruled(shown, place)),
            "Text": shown.note,
        }


def _inert(cell: Cell) -> Cell:
    return FORMULA.sub("'", cell) if cell and isinstance(cell, str) else cell


def write_markdown(file: TextIO, history: Iterable[Seen], zone: tzinfo, title: str) -> None:
    file.write(f"# {_plain(title)}\n\nTimes are in {_plain(str(zone))}.\n")
    timed = ((seen.entry.created_at.astimezone(zone), seen) for seen in history)
    for day, entries in groupby(timed, key=lambda pair: pair[0].date()):
        file.write(f"\n## {day:%A} {day.day} {day:%B %Y}\n\n")
        for at, (entry, shown) in entries:
            hush = "" if entry.audience == Audience.PUBLIC else f"*({entry.audience})* "
            file.write(f"- {at:%H:%M} {hush}{_line(shown)}\n")


def _line(shown: Shown) -> str:
    if shown.who:
        return f"**{isolate(_plain(shown.who.name))}:** {_plain(shown.text)}"
    # Each item opens with our own word, so that no user's text can open a list or a rule.
    lines = [shown.sentence]
    for place, result in enumerate(shown.results):
        whose = f"{result.who.name}, {result.title}" if len(shown.results) > 1 else ""
        parts = [whose, *_working(result), *_overruled(shown, place)]
        if any(parts):
            lines.append(f"Details: {' · '.join(filter(None, parts))}")
    if shown.note:
        lines.append(f"Note: {shown.note}")
    return isolate("\n  - ".join(map(_plain, lines)))


def _working(result: Result) -> list[str]:
    paid = f"{result.sd} SD" if result.sd else ""
    return [_dice(result.dice), result.sum, result.goal, paid, *result.tags]


def _plain(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _dice(dice: tuple[Face, ...]) -> str:
    return "; ".join(
        f"{name}: {', '.join(map(_face, faces))}" for name, faces in groupby(dice, key=_die_name)
    )


def _die_name(die: Face) -> str:
    return "dF" if die.is_fate else f"d{die.sides}"


def _face(die: Face) -> str:
    if die.is_fate:
        shown = die.counts_as
    else:
        shown = f"{die.face} as {die.counts_as}" if die.counts_as else str(die.face)
    return shown if die.kept else f"{shown} (dropped)"


def _overruled(shown: Shown, place: int) -> Iterator[str]:
    if shown.voided:
        yield "voided by the GM"
    if shown.is_corrected(place):
        first = shown.earlier[0][place]
        verdict = f" ({first.verdict.label.lower()})" if first.verdict else ""
        yield f"corrected by the GM from {first.total}{verdict}"
