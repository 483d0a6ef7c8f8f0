import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from cast import limits
from cast.actions.importing import bring_in_as_host
from cast.columns import LEFT_OUT, NAME
from cast.layout import Layout
from cast.lookup import vocabulary_of
from cast.reading import read_tables
from cast.rows import read_rows, unknown_skills
from hosting import upgrading
from hosting.management.base import HostCommand
from hosting.management.campaign_names import find_campaign
from web.refusals import Refused


class Command(HostCommand):
    help = "Brings NPCs from a spreadsheet into a campaign, off stage."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name, key or address")
        parser.add_argument(
            "file", help="a .csv, .tsv, .xlsx, .ods or Markdown file, or - for standard input"
        )
        parser.add_argument(
            "--skip-bad-rows", action="store_true", help="save the other rows if some are marked"
        )
        parser.add_argument(
            "--low-scores", action="store_true", help="read scores that look like modifiers"
        )

    def handle(
        self, *args: Any, campaign: str, file: str, skip_bad_rows: bool, low_scores: bool, **_: Any
    ) -> None:
        upgrading.bring_up_to_date()
        chosen = find_campaign(campaign, "cast")
        vocabulary = vocabulary_of(chosen)
        table, *others = read_tables(_content(file), vocabulary)
        layout = replace(Layout.as_read(table, vocabulary), scores_are_meant=True)
        _require_names(layout)
        if layout.may_hold_modifiers and not low_scores:
            raise Refused(f"{limits.MODIFIERS} If they are scores, add --low-scores.")
        if others:
            self.stdout.write(f"Read {table.name}, and not {', '.join(t.name for t in others)}.")
        for remark in _how_it_was_read(layout):
            self.stdout.write(remark)

        rows = read_rows(layout)
        if unknown := ", ".join(unknown_skills(rows)):
            self.stdout.write(f"Left out, as there is no such {chosen.game.skill_word}: {unknown}.")
        marked = [row for row in rows if row.faults]
        for row in marked:
            self.stderr.write(row.complaint)
        if marked and not skip_bad_rows:
            raise Refused("Nothing was saved. Mend those rows, or add --skip-bad-rows.")
        outcome = bring_in_as_host(chosen.pk, rows)
        if outcome.new_scenes:
            self.stdout.write(f"New scenes: {', '.join(outcome.new_scenes)}.")
        self.stdout.write(outcome.sentence + (f" Skipped {len(marked)}." if marked else ""))


def _content(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(limits.OWN_BYTES + 1)
    with Path(file).expanduser().open("rb") as source:
        return source.read(limits.OWN_BYTES + 1)


def _require_names(layout: Layout) -> None:
    """With no preview to look at, only a plain list of names may go without a header."""
    if not layout.columns(NAME) or (not layout.has_header and len(layout.meanings) > 1):
        raise Refused(
            f"Row {layout.table.lines[layout.start].number} has no column headed Name, NPC, "
            "Creature, Monster or Character. Give the names one of those headings."
        )
    if fault := layout.fault():
        raise Refused(fault)


def _how_it_was_read(layout: Layout) -> Iterator[str]:
    vocabulary = layout.vocabulary
    if layout.title:
        yield f"Passed over, above the header: “{layout.title}”."
    if not layout.has_header:
        yield "There is no header, so every row is a name."
    for column in layout.columns(*vocabulary.abilities):
        if vocabulary.is_other_name(layout.called(column), meaning := layout.meanings[column]):
            yield f"Read {layout.called(column)} as {meaning}."
    if left_out := layout.columns(LEFT_OUT):
        yield f"Left out: {', '.join(map(layout.called, left_out))}."
