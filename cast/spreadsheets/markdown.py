"""The tables in a Markdown text. The prose around them is passed over."""

import html
import re
from collections.abc import Sequence
from itertools import zip_longest

from cast.spreadsheets.tables import Table, TableLine, table_of

BAR = re.compile(r"(?<!\\)\|")
RULE = re.compile(r":?-+:?")
FENCE = re.compile(r"```\w*")
BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]|(?<!\\)\[([^\[\]]*+)\]\([^()]*+\)")
EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]++)\1(?!\w)")
ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|(&#?\w{1,8};)")


def tables(lines: Sequence[str]) -> list[Table]:
    """Each begins on the line above a rule, such as |---|---|."""
    rows = [TableLine(number, _cells(line)) for number, line in enumerate(lines, 1) if "|" in line]
    found: list[list[TableLine]] = []
    above = None
    for row, below in zip_longest(rows, rows[1:]):
        # A rule inside a table only divides it.
        is_apart = not found or above != row.number - 1
        above = row.number
        if _is_rule(row):
            continue
        if below and _is_rule(below) and is_apart:
            found.append([])
        if found:
            found[-1].append(row)
    return [table_of(f"the table at line {t[0].number}", map(_plain, t), "|") for t in found]


def without_fences(lines: list[str]) -> list[str]:
    """Rows that were copied from a chat come as a block of code. The lines keep their numbers."""
    fences = [at for at, line in enumerate(lines) if FENCE.fullmatch(line.strip())]
    if fences and not any('"' in line for line in lines[: fences[0]]):  # or it is inside a cell
        lines[fences[0]] = lines[fences[-1]] = "\n"
    return lines


def _cells(line: str) -> list[str]:
    inside = re.sub(r"^\||(?<!\\)\|$", "", line.strip().lstrip("> "))
    return [cell.strip() for cell in BAR.split(inside)]


def _is_rule(row: TableLine) -> bool:
    return all(map(RULE.fullmatch, row.cells))


def _plain(row: TableLine) -> TableLine:
    return TableLine(row.number, [_without_markup(cell) for cell in row.cells])


def _without_markup(cell: str) -> str:
    text = EMPHASIS.sub(r"\2", LINK.sub(r"\1\2", BREAK.sub("\n", cell)))
    return ESCAPE.sub(lambda found: found[1] or html.unescape(found[2]), text)
