"""An app adds rows to the files without touching `transfer`. Dictionaries stand for its tables."""

import json
from collections import defaultdict

import pytest
from django.core import checks
from django.db import models

from campaigns.files import FileList
from characters.files import CharacterList
from characters.models import Character
from rules.limits import Limits
from tests.systems.tiny import TinySheetForm
from tests.transfer.moving import D20, downloaded, edited, export, imported, upload
from transfer import sheets
from transfer.reading import read_row
from web.faults import Fault, require
from web.fields import Number
from web.refusals import Refused
from web.values import Row


class Rumour(Row, kw_only=True):
    about: str
    story: str

    long_texts = {"story": 2_000}


class Rumours(FileList[Rumour]):
    name, row, most = "rumours", Rumour, 2

    def __init__(self):
        self.stored = defaultdict(list)

    def export(self, export):
        for character, story in self.stored[export.campaign.pk]:
            yield Rumour(about=export.id(Character, character.pk), story=story)

    def add(self, draft, row):
        character = draft.of(Character).find(row.about, "about")
        self.stored[draft.campaign.pk].append((character, row.story))


class Knack(Row, kw_only=True):
    skill: str
    foe: str = ""


class Knacks(CharacterList[Knack]):
    name, row, most = "knacks", Knack, 2

    def __init__(self):
        self.stored = defaultdict(list)

    def export(self, character):
        return self.stored[character.pk]

    def swapped(self, row, swap):
        return Knack(skill=swap("skill", row.skill, "skill"), foe=swap("character", row.foe, "foe"))

    def check_in_file(self, rows, campaign):
        require(len({row.skill for row in rows}) == len(rows), "", "names a skill twice.")

    def give(self, character, rows):
        self.stored[character.pk] = rows


class Weaknesses(Knacks):
    name, moves_with_character = "weaknesses", False


STORY = "She owes the ferryman.\n" * 50


@pytest.fixture
def table(tiny_table):
    lists = Rumours(), Knacks(), Weaknesses()
    table = tiny_table(*lists)
    table.rumours, table.knacks, table.weaknesses = (each.stored for each in lists)
    rowing = table.campaign.skills.create(name="Rowing", ability="Grit")
    table.rumours[table.campaign.pk] = [(table.ilse, STORY)]
    table.knacks[table.ilse.pk] = [Knack(skill=rowing.key, foe=table.marrow.key)]
    table.weaknesses[table.ilse.pk] = [Knack(skill=rowing.key)]
    return table


def test_the_rows_come_back_naming_the_new_campaigns_things(table):
    file = export(table.campaign)
    copy = imported(file)
    ilse, marrow = copy.characters.all()
    assert table.rumours[copy.pk] == [(ilse, STORY)]
    assert table.knacks[ilse.pk] == [Knack(skill=copy.skills.get().key, foe=marrow.key)]
    assert table.weaknesses[ilse.pk]
    assert export(copy) == file


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("rumours[0].about", "nobody", "no character has the id"),
        ("rumours[0].story", "x" * 2_001, "limit is 2,000"),
        ("rumours[0].story", "a\0", "U+0000"),
        ("rumours", [{}] * 3, "limit of 2"),
        ("characters[0].knacks[0].skill", "skill-9", "no skill has the id"),
        ("characters[0].knacks", [{"skill": "skill-1"}] * 2, "twice"),
        ("characters[0].knacks", [{"skill": "skill-1"}] * 3, "limit of 2"),
    ],
    ids=range(7),
)
def test_a_wrong_row_is_named(table, path, value, said):
    with pytest.raises(Refused) as refused:
        imported(edited(export(table.campaign), path, value))
    assert f"The field is {path}." in str(refused.value)
    assert said in str(refused.value)


def test_one_systems_list_is_refused_in_another(table):
    with pytest.raises(Refused, match="rumours: it must be left out"):
        imported(edited(D20, "rumours", [{"about": "character-1", "story": "Hm."}]))


def test_a_character_brings_its_rows_and_the_skills_that_they_name(table):
    file = downloaded(table.player.page("export-character", table.ilse))
    assert "weaknesses" not in json.loads(file)["character"]
    table.campaign.skills.all().delete()
    table.gm.do("import-character", file=upload(file), name="Twin")
    twin = table.campaign.characters.get(name="Twin")
    assert table.knacks[twin.pk] == [Knack(skill=table.campaign.skills.get(name="Rowing").key)]
    assert twin.training == {}


def test_a_further_field_of_the_sheet_joins_the_file_as_it_is_declared(table, monkeypatch):
    fields = [
        models.TextField(name="motto", max_length=500, default=""),
        models.PositiveSmallIntegerField(name="age", default=20),
    ]
    monkeypatch.setattr(sheets, "FURTHER_FIELDS", [*sheets.FURTHER_FIELDS, *fields])
    monkeypatch.setitem(TinySheetForm.base_fields, "age", Number(Limits(0, 120)))
    row = sheets.whole_row(sheets.SheetRow, table.campaign.game, [])

    def read(**more):
        sheet = read_row(json.dumps({"name": "Ilse", "scores": {"Grit": 4}, **more}).encode(), row)
        sheets.check_sheet(sheet, table.campaign)
        return sheet.motto, sheet.age

    assert read(motto="On\nand on") == ("On\nand on", 20)
    with pytest.raises(Fault, match=r"motto: .* limit is 500"):
        read(motto="x" * 501)
    for age in (-1, 121):
        with pytest.raises(Fault, match=r"age: .* 0 to 120"):
            read(age=age)
    with pytest.raises(Fault, match="level: it must be 1, not 2"):
        read(level=2)


@pytest.mark.parametrize(
    "field",
    [
        models.FloatField(name="weight", default=0),
        models.DateField(name="born"),
        models.TextField(name="motto"),
        models.JSONField(name="gear", default=dict),
        models.IntegerField(name="age", null=True),
        models.IntegerField(name="name", default=0),  # which every form asks for as a text
    ],
    ids=lambda field: field.name,
)
def test_a_field_of_the_sheet_that_no_file_could_bring_back_fails_the_checks(field, monkeypatch):
    assert not checks.run_checks()
    monkeypatch.setattr(sheets, "FURTHER_FIELDS", [*sheets.FURTHER_FIELDS, field])
    assert {error.id for error in checks.run_checks()} == {"transfer.E001"}
