"""From bytes to NPCs, with no campaign: the quirks of real rosters, and what is refused."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.models import Campaign
from cast import limits
from cast.layout import Layout
from cast.lookup import vocabulary_of
from cast.reading import read_tables
from cast.rows import read_rows
from cast.spreadsheets import workbooks
from tests.cast.workbooks import ods, ods_row, sheet_data, xlsx, zipped
from web.refusals import Refused
from web.spreadsheets import as_typed, inert

pytestmark = pytest.mark.django_db

HEADER = ["Name", "STR", "Agility", "HP", "Scene", "Count", "Notes"]
BODY = [
    ["Toll Captain", 13, "14 (+2)", "30 (4d8+12)", "Bridge", "", 'Says "halt", twice;\nthen | not'],
    ["Guard", 12, 12, 10, "Bridge", 2, ""],
    ["Ælin 李🎲", "—", 9, "", "Ferry", "", "-"],
]
ROSTER = [HEADER, *BODY]
NPCS = [
    (["Toll Captain"], {"Strength": 13, "Agility": 14, "hp": 30}, ["Bridge"], BODY[0][-1]),
    (["Guard", "Guard"], {"Strength": 12, "Agility": 12, "hp": 10}, ["Bridge"], ""),
    (["Ælin 李🎲"], {"Agility": 9}, ["Ferry"], ""),
]
MARKDOWN = r"""# Tonight

Bring dice | snacks.

| **Name** | STR | Agility | HP | Scene | Count | Notes |
|:---|--:|:-:|---|---|---|---|
| **Toll Captain** | 13 | 14 (+2) | 30 (4d8+12) | [[Bridge]] | | Says &quot;halt", twice;<br>then \| not |
| [Guard](guards.md) | 12 | 12 | 10 | Bridge | 2 | |
|---|---|---|---|---|---|---|
Ælin 李🎲 | — | 9 | | *Ferry* | | -

That is all.
"""  # noqa: E501


def written(rows, delimiter=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **options).writerows(rows)
    return file.getvalue()


def layout_of(data, system="d20"):
    vocabulary = vocabulary_of(Campaign(pk=0, system=system))
    data = data.encode() if isinstance(data, str) else data
    return Layout.as_read(read_tables(data, vocabulary)[0], vocabulary)


def read(data, system="d20"):
    rows = read_rows(layout_of(data, system))
    assert [row.complaint for row in rows if row.faults] == []
    return [([row.name] * row.count, row.numbers, row.scenes, row.note) for row in rows]


def names(data):
    return [name for each, *_ in read(data) for name in each]


def complaints(data, system="d20"):
    return [row.complaint for row in read_rows(layout_of(data, system)) if row.faults]


def refusal(data):
    with pytest.raises(Refused) as caught:
        layout_of(data)
    return str(caught.value)


TITLED = [["Monsters"], ["Scene", "Bridge"], [], *ROSTER]
QUIRKS = {
    "commas": written(ROSTER),
    "semicolons": written(ROSTER, ";"),
    "tabs": written(ROSTER, "\t"),
    "bars": written(ROSTER, "|"),
    "all quoted": written(ROSTER, ";", quoting=csv.QUOTE_ALL),
    "old line ends": written(ROSTER).replace("\r\n", "\r"),
    "a byte order mark": "\ufeff" + written(ROSTER, quoting=csv.QUOTE_ALL),
    "two byte order marks": "\ufeff\ufeff" + written(ROSTER, quoting=csv.QUOTE_ALL),
    "spaces": written([[f" {cell}\u00a0 " for cell in row] for row in ROSTER]),
    "letter case": written([[cell.swapcase() for cell in HEADER], *BODY]),
    "another order": written([row[::-1] for row in ROSTER]),
    "a break in a name": written(ROSTER).replace("Toll Captain", '"Toll\nCaptain"'),
    "a break in a heading": written(ROSTER).replace("HP", '"Hit\npoints"'),
    "unnamed columns": written([["", *HEADER, ""], *([7, *row, "x"] for row in BODY)]),
    "a last column with no heading": written([HEADER, *([*row, "x"] for row in BODY)]),
    "repeated columns": written([row * 2 for row in ROSTER]),
    "an empty twin first": written([["STR", *HEADER], *(["", *row] for row in BODY)]),
    "rivals": written([["DEX", "STR mod", "NPC", *HEADER], *([3, "+1", "y", *r] for r in BODY)]),
    "empty rows": written([[], HEADER, [""] * 7, BODY[0], [], [" "], *BODY[1:], []]),
    "a title": written(TITLED, ";"),
    "Excel's hint": "sep=;\n" + written(ROSTER, ";"),
    "a repeated header": written([HEADER, BODY[0], HEADER, *BODY[1:]]),
    "a block of code": f"```csv\n{written(ROSTER)}```\n",
    "Markdown": MARKDOWN,
    "xlsx": xlsx(TITLED),
    "xlsx, after a cover and a hidden sheet": xlsx([["Hi"]], [HEADER], ROSTER, hidden=[2]),
    "xlsx, with a merged cell": xlsx(
        sheet_data([HEADER, BODY[0], [*BODY[1][:4], "", 2], BODY[2]])
        + '<mergeCells><mergeCell ref="E2:E3"/></mergeCells>'
    ),
    "xlsx, after a long sheet of spells": xlsx([["Name", "Level"], *[["Light", 1]] * 3000], ROSTER),
    "xlsx, after a wide sheet": xlsx([["day"] * 400], ROSTER),
    "xlsx, with a formula’s crumbs": xlsx(
        [HEADER, BODY[0], ["Guard", 12.000000000000002, 11.999999999999998, *BODY[1][3:]], BODY[2]]
    ),
    "ods": ods(TITLED),
}


@pytest.mark.parametrize("quirk", QUIRKS)
def test_no_quirk_changes_the_result(quirk):
    assert read(QUIRKS[quirk]) == NPCS


def test_each_system_takes_the_others_names_and_only_d20_a_level():
    roster = "Monster,DEX,Knowledge,cha,Level,SD\nImp,17,11,14,3,0"
    in_d20 = {"Agility": 17, "Knowledge": 11, "Influence": 14, "level": 3, "sd_max": 0}
    assert read(roster)[0][1] == in_d20
    assert read(roster, "roll_under")[0][1] == {"Dexterity": 17, "Intelligence": 11, "Charisma": 14}


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("Guard\nGrik, the Bold\nMonster\nImp", ["Guard", "Grik, the Bold", "Monster", "Imp"]),
        ("Name\nGrik, the Bold\nAsh; or not", ["Grik, the Bold", "Ash; or not"]),
        ('Name\tSTR\n"Mad" Jack\t9\nImp\t3', ['"Mad" Jack', "Imp"]),
        ('Name, STR\n"Grik, the Bold" , 9', ["Grik, the Bold"]),
        ("Guard;12\nImp;3", ["Guard", "Imp"]),
        ("Name,Kind\nImp,Monster\nOdo,NPC", ["Imp", "Odo"]),
        ("|Name|HP|\n|-|-|\n|[[Orc\\|Grusk]]|9|", ["Grusk"]),
        ('Name,Notes\nImp,"| STR | DEX |\n|---|---|\n| 1 | 2 |"', ["Imp"]),
    ],
)
def test_names(pasted, expected):
    assert names(pasted) == expected


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("STR", "+3", "+3 is a modifier, not a score"),
        ("STR", "−1", "−1 is a modifier, not a score"),
        ("STR", "41", "41 is not from 1 to 40"),
        ("STR", "0", "0 is not from 1 to 40"),
        ("STR", "12.5", "“12.5” is not a plain whole number"),
        ("STR", "18/00", "“18/00” is not a plain whole number"),
        ("STR", "1²", "“1²” is not a plain whole number"),
        ("HP", "1.000", "“1.000” is not a plain whole number"),
        ("HP", "4d8+4", "“4d8+4” is dice, not a number"),
        ("Qty", "0", "0 is not from 1 to 100"),
        ("Scene", "#REF!", "#REF! is a formula’s error"),
        ("Scene", "x" * 61, "this has 61 characters, and the most is 60"),
        ("Notes", "x" * 5001, "5,001 characters, and a note holds 5,000"),
    ],
    ids=lambda value: value[:12],
)
def test_a_doubtful_cell_marks_its_row_with_the_column_and_the_cause(heading, cell, cause):
    roster = f"Name,{heading}\nImp,\n\nTroll,{cell}"
    assert complaints(roster) == [f"Row 4 (Troll), {heading}: {cause}."]


def test_each_system_has_its_own_range():
    assert complaints("Name,STR\nGiant,26") == []
    assert "26 is not from 1 to 25" in complaints("Name,STR\nGiant,26", "roll_under")[0]


def test_a_row_needs_a_name():
    assert complaints("Name,STR\n,12") == ["Row 2, Name: it is empty, and an NPC needs a name."]


def test_a_row_of_sums_is_no_npc():
    [complaint] = complaints("Name,HP\nImp,3\nOgre,9\nTotal,12")
    assert complaint.startswith("Row 4 (Total), Name: this looks like the sum")


def test_a_workbooks_error_is_not_taken_for_a_blank():
    book = xlsx([[], ["Name", "HP"], ["Imp", "#DIV/0!"]])
    assert complaints(book) == ["Row 3 (Imp), HP: #DIV/0! is a formula’s error."]


@pytest.mark.parametrize(
    "cell",
    [
        "1,200",
        "1 200",
        "1’200",
        "1200.0000000000002",
        "1199,9999999999998",
        "1,200 (x)",
        "1.20E+03",
        "1,2e3",
    ],
)
def test_a_number_is_read_as_spreadsheets_write_it(cell):
    assert read(f"Name;HP\nTitan;{cell}")[0][1] == {"hp": 1200}


@pytest.mark.parametrize("cell", ["1.25E+01", "1.2E-03", "1E+99"])
def test_an_exponent_rounds_nothing(cell):
    [complaint] = complaints(f"Name,HP\nTitan,{cell}")
    assert "is not a plain whole number" in complaint


@pytest.mark.parametrize("heading", ["hp_average", "Avg. HP", "HP (max)", "Hit Point Maximum"])
def test_hit_points_have_many_headings_and_their_dice_are_none(heading):
    assert read(f"Name,hp_dice,{heading}\nImp,3d4,9")[0][1] == {"hp": 9}


def test_a_cell_merged_down_in_an_ods_file_stands_in_each_row():
    spanned = ods_row(["Imp", "", "Road"]).replace(
        '<table:table-cell office:value-type="string"><text:p>Road',
        '<table:table-cell table:number-rows-spanned="2" office:value-type="string"><text:p>Road',
    )
    gap = '<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'
    book = ods(
        gap + ods_row(["Name", "HP", "Scene"]) + spanned + ods_row(["Orc"]) + ods_row(["Ox"])
    )
    assert [scenes for _, _, scenes, _ in read(book)] == [["Road"], ["Road"], []]


def with_formula_in_xlsx(cell):
    return xlsx(sheet_data([["Name", "HP"], ["Imp", 7]]).replace('<c r="B2"><v>7</v></c>', cell))


def with_formula_in_ods():
    formula = '<table:table-cell table:formula="of:=3+4"/></table:table-row>'
    return ods(ods_row(["Name", "HP"]) + ods_row(["Imp"]).replace("</table:table-row>", formula))


@pytest.mark.parametrize(
    "book",
    [with_formula_in_xlsx('<c r="B2"><f>3+4</f><v/></c>'), with_formula_in_ods()],
    ids=["xlsx", "ods"],
)
def test_a_formula_with_no_saved_value_is_not_taken_for_a_blank(book):
    assert complaints(book)[0].startswith("Row 2 (Imp), HP: a formula with no saved value.")


def test_a_formula_counts_as_its_saved_value_even_if_that_is_empty():
    assert read(with_formula_in_xlsx('<c r="B2"><f>3+4</f><v>7</v></c>'))[0][1] == {"hp": 7}
    assert read(with_formula_in_xlsx('<c r="B2" t="str"><f>""</f><v></v></c>'))[0][1] == {}


def test_a_cast_that_is_too_long_is_refused_though_its_workbook_has_a_cover():
    assert refusal(xlsx([["Hi"]], [["Name"], *[["Imp"]] * 3000])) == limits.TOO_LONG


def test_a_failure_of_the_reader_is_logged_and_not_blamed_on_size(monkeypatch, tmp_path, caplog):
    (broken := tmp_path / "unpack.py").write_text("import no_such_library")
    monkeypatch.setattr(workbooks, "PROGRAM", broken)
    assert refusal(xlsx(ROSTER)) == workbooks.FAILED
    assert "No module named 'no_such_library'" in caplog.text


def test_a_stray_comma_does_not_shift_scores_unseen():
    [complaint] = complaints("Name,STR,DEX\nImp,3,17\nOgre,1,9,8")
    assert complaint.startswith("Row 3 (Ogre), Column D: it is past the header’s end")


def test_an_open_quotation_mark_does_not_swallow_the_rows_after_it():
    said = refusal('Name,Notes\nImp,fine\nOgre,"never closed\nTroll,fine')
    assert said.startswith("Row 3, column B: a quotation mark opens the cell")


@pytest.mark.parametrize(
    ("encoding", "line"), [("cp1252", 2), ("utf-16", 1), ("utf-16-le", 1), ("mac-roman", 2)]
)
def test_other_encodings_are_refused_with_how_to_save_again(encoding, line):
    said = refusal("Name\nÆlin".encode(encoding))
    assert said.startswith(f"Line {line} is not UTF-8 text. Save the file again as “CSV UTF-8”")


def test_the_limits():
    assert len(names("Name\n" + "Imp\n" * limits.ROWS)) == limits.ROWS
    assert refusal("Name\n" + "Imp\n" * (limits.ROWS + 1)) == limits.TOO_LONG
    assert refusal("Imp\n" * 400_000) == limits.TOO_LONG
    assert refusal("x" * (limits.BYTES + 1)) == limits.TOO_LARGE
    assert "Row 1 has more than 300 columns" in refusal("Name," * 301)
    assert "Row 2 has a cell that is far too long" in refusal("Name\n" + "x" * 200_000)
    assert refusal(" \n\n") == "There are no rows in that."


@pytest.mark.parametrize(
    "data",
    [xlsx(ROSTER)[:-40], zipped({"word/document.xml": "<a/>"}), b"\xd0\xcf\x11\xe0" * 300],
    ids=["cut short", "a letter", "not a zip"],
)
def test_what_only_looks_like_a_workbook_is_refused(data):
    assert "damaged, has a password, or is no spreadsheet" in refusal(data)


def repeated_in_ods():
    cell = 'table:number-columns-repeated="16000" office:value-type="float" office:value="1"'
    rows = 'table:number-rows-repeated="5000"'
    return ods(f"<table:table-row {rows}><table:table-cell {cell}/></table:table-row>")


def with_a_cell_in(column):
    return xlsx(
        '<sheetData><row r="1"><c r="A1"><v>1</v></c></row>'
        f'<row r="1048576"><c r="{column}1048576"><v>1</v></c></row></sheetData>'
    )


BOMBS = {
    "packed spaces": lambda: xlsx(" " * (limits.UNPACKED_BYTES + 1)),
    "a far corner": lambda: with_a_cell_in("Z"),
    "the farthest corner": lambda: with_a_cell_in("XFD"),
    "one long text in every cell": lambda: xlsx(
        "<sheetData>" + '<row><c t="s"><v>0</v></c></row>' * 2000 + "</sheetData>",
        shared="x" * 1_000_000,
    ),
    "repeated cells": repeated_in_ods,
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_small_workbook_that_unpacks_to_something_huge_is_refused(bomb):
    data = BOMBS[bomb]()
    assert len(data) < 50_000
    assert "unpacks to more than can be read" in refusal(data)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("'\"=+-@;\t\n a", max_size=8))
def test_what_is_made_inert_reads_back(text):
    assert as_typed(inert(text)) == text
    assert not inert(text).lstrip().startswith(tuple("=+-@"))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*',;|\t\n"-\\ \u200b1', "Name", "HP", "|-|\n", "Imp"]), max_size=14)
)
def test_any_text_is_read_or_refused_in_words(pieces):
    try:
        rows = read_rows(layout_of("".join(pieces)))
    except Refused:
        return
    assert all(row.name or row.faults for row in rows)
