from dataclasses import replace

from django import forms
from django.http import QueryDict

from cast import limits
from cast.actions.several import Change
from cast.columns import ADDED_TO_NOTE, LEFT_OUT
from cast.layout import Layout
from web.fields import Choice, Form, Keys, Line, Name, Tick, named
from web.refusals import Refused
from web.text import tidy


class TickedNpcs(Keys):
    default_error_messages = {"required": "Tick at least one NPC."}


class SearchForm(Form):
    words = Line(required=False)
    group = Line(required=False)
    show_all = Tick()
    keys = TickedNpcs()


class ChangeForm(Form):
    change = Choice(named(Change), required=True)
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
            }
        ),
    )

    def brought(self) -> tuple[str, str, bytes]:
        """The field that was used, the file's name if there is one, and the content."""
        data = self.valid()
        if file := data["file"]:
            return "file", tidy(file.name), file.read(limits.BYTES + 1)
        if not data["text"].strip():
            raise Refused("Paste some rows, or choose a file.", "text")
        return "text", "", data["text"].encode()


class PreviewForm(Form):
    """What the GM has changed about how a table is read, and which rows they want."""

    has_header = Tick()
    tickable = forms.CharField(required=False)
    stamp = forms.CharField(required=False)

    def __init__(self, as_read: Layout, data: QueryDict) -> None:
        super().__init__(data)
        self.as_read, self.ticked = as_read, _numbers(data.getlist("rows"))
        meanings = [*as_read.vocabulary.labels, ADDED_TO_NOTE, LEFT_OUT]
        for column in as_read.meanings:
            self.fields[f"column-{column}"] = Choice(named(meanings))

    def layout(self) -> Layout:
        data = self.valid()
        meanings = {column: data[f"column-{column}"] for column in self.as_read.meanings}
        return replace(self.as_read, has_header=data["has_header"], meanings=meanings)

    def unticked(self) -> set[int]:
        """By the GM. A row that was marked had no tick to take away."""
        return _numbers(self.valid()["tickable"].split()) - self.ticked


def _numbers(typed: list[str]) -> set[int]:
    return {int(each) for each in typed if each.isdecimal() and len(each) < 10}
