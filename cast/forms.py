import re
from dataclasses import replace

from django import forms
from django.http import QueryDict

from cast import limits
from cast.actions.several import CastChange
from cast.columns import ADDED_TO_NOTE, LEFT_OUT
from cast.layout import Layout
from cast.rows import NpcRow
from web.fields import Choice, Form, Keys, Line, Name, Tick, named
from web.refusals import Refused
from web.text import tidy

CELL = re.compile(r"cell-([0-9]{1,9})-([0-9]{1,3})")


class TickedNpcs(Keys):
    default_error_messages = {"required": "Tick at least one NPC."}


class SearchForm(Form):
    words = Line(required=False)
    group = Line(required=False)
    show_all = Tick()
    keys = TickedNpcs()


class ChangeForm(Form):
    change = Choice(named(CastChange), required=True)
    scene = Name(required=False)
    keys = TickedNpcs(required=True)


class RosterForm(Form):
    text = forms.CharField(
        label="Paste rows",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 6,
                "autofocus": True,
                "spellcheck": "false",
                "wrap": "off",
                "placeholder": "Name, STR, DEX, HP, Scene\nFerryman, 11, 9, 8, The ferry",
            }
        ),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text=f".csv, .tsv, .xlsx, .ods or Markdown, of up to {limits.ROWS:,} rows.",
        error_messages={"empty": "The file is empty."},
        widget=forms.FileInput(
            {
                "accept": ".csv,.tsv,.txt,.md,.markdown,.xlsx,.ods,text/*",
                "data-most-bytes": limits.BYTES,
                "data-too-large": limits.TOO_LARGE,
                "data-usual-bytes": limits.BYTES,
                "data-own-bytes": limits.OWN_BYTES,
                "data-own-start": limits.OWN_START,
            }
        ),
    )

    def brought(self) -> tuple[str, str, bytes]:
        """The field that was used, the file's name if there is one, and the content."""
        data = self.valid()
        if file := data["file"]:
            return "file", tidy(file.name), file.read(limits.OWN_BYTES + 1)
        if not data["text"].strip():
            raise Refused("Paste some rows, or choose a file.", "text")
        return "text", "", data["text"].encode()


class PreviewForm(Form):
    """What the GM has changed about how a table is read, and which rows they want."""

    has_header = Tick()
    scores_are_meant = Tick()
    tickable = forms.CharField(required=False)
    stamp = forms.CharField(required=False)

    def __init__(self, as_read: Layout, data: QueryDict) -> None:
        super().__init__(data)
        self.as_read, self.ticked = as_read, _numbers(data.getlist("rows"))
        self.opened = _numbers(data.getlist("opened"))
        meanings = [*as_read.vocabulary.labels, ADDED_TO_NOTE, LEFT_OUT]
        for column in as_read.meanings:
            self.fields[f"column-{column}"] = Choice(named(meanings))

    def layout(self) -> Layout:
        data = self.valid()
        meanings = {column: data[f"column-{column}"] for column in self.as_read.meanings}
        mended = {
            (int(cell[1]), int(cell[2])): self.data[cell[0]].replace("\0", "")
            for cell in filter(None, map(CELL.fullmatch, self.data))
            if int(cell[2]) in meanings
        }
        answers = {name: data[name] for name in ("has_header", "scores_are_meant")}
        return replace(self.as_read, meanings=meanings, mended=mended, **answers)

    def unticked(self) -> set[int]:
        """By the GM. A row that was marked had no tick to take away."""
        return _numbers(self.valid()["tickable"].split()) - self.ticked

    def chosen(self, rows: list[NpcRow]) -> list[NpcRow]:
        """Those ticked, and any that was mended so lately that its tick had yet to be drawn."""
        mended = {number for number, _ in self.layout().mended} - self.unticked()
        return [
            row
            for row in rows
            if row.line.number in self.ticked or (row.line.number in mended and not row.faults)
        ]


def _numbers(typed: list[str]) -> set[int]:
    return {int(each) for each in typed if each.isdecimal() and len(each) < 10}
