"""From a paste or a file, through the preview, into the cast; and out again as CSV."""

import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import limits
from cast import limits as cast_limits
from cast.download import cast_as_csv
from cast.models import Roster
from characters import counters
from scenes.limits import SCENES
from scenes.models import ScenePart
from tests import tables
from tests.cast.bringing import ROSTER, Previewed, bring_in, described, npcs, scenes_of
from tests.cast.workbooks import xlsx
from tests.secrets.twins import Twins
from web.text import NAME_LENGTH, NOTE_LENGTH

pytestmark = pytest.mark.django_db
BOTH = pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])


def test_the_preview_says_how_everything_was_read_and_saves_nothing(table):
    before = described(table)
    said = Previewed(table.gm, ROSTER.encode(), "cast.csv").text
    for words in (
        "Read 4 rows from cast.csv",
        "Agi ▾ from DEX",
        "updates Toll Captain",
        "Guard ×2 12 12 10 Bridge",
        "Row 5, STR: +4 is a modifier, not a score",
        "Left out: Alignment.",
        "To keep a number such as AC, first name it in Settings",
        "New scenes: Bridge, Ferry.",
        "Add 3 NPCs, update 1",
    ):
        assert words in said
    assert described(table) == before


@pytest.mark.parametrize(
    ("make_table", "ability", "sd"),
    [(tables.d20_table, "Agility", 6), (tables.roll_under_table, "Dexterity", 0)],
)
def test_the_ticked_rows_are_saved_off_stage(make_table, ability, sd):
    table = make_table()
    bring_in(table, ROSTER)
    found = npcs(table)
    assert {name: npc.on_stage for name, npc in found.items()} == {
        "Toll Captain": True,
        "Guard": False,
        "Guard 2": False,
        "Ferryman": False,
    }
    assert described(table)["Guard 2"] == (
        ({"Strength": 12, ability: 12}, 1, sd, ""),
        [("HP", 10)],
        ["Bridge"],
    )
    assert (found["Guard"].sd, found["Guard"].counters[0].value) == (sd, 10)
    assert found["Ferryman"].scores == {ability: 9}
    assert found["Toll Captain"].scores == table.captain.scores | {ability: 16}
    assert "Added 3 NPCs, updated 1." in table.gm.sees("cast")


def test_the_same_file_again_adds_nobody_and_heals_nobody(table):
    twice = ROSTER + "guard,9,,,,,,\n"
    bring_in(table, twice)
    before = described(table)
    counters.apply([(npcs(table)["Guard"], -4)])
    again = Previewed(table.gm, twice)
    assert "no change to Guard and Guard 2" in again.text
    assert "Change nothing" in again.text
    again.save()
    assert described(table) == before
    assert npcs(table)["Guard"].counters[0].value == 6


def test_blank_cells_erase_nothing_and_filled_ones_are_written(table):
    bring_in(table, "Name,STR,Level,SD,HP,Scene,Notes\nImp,3,4,2,9,Cellar,Bites")
    bring_in(table, "Name,STR,DEX,Level,SD,HP,Scene,Notes\nIMP,,17,,5,—,Attic,")
    assert described(table)["Imp"] == (
        ({"Strength": 3, "Agility": 17}, 4, 5, "Bites"),
        [("HP", 9)],
        ["Cellar", "Attic"],
    )
    assert npcs(table)["Imp"].sd == 5


def test_hit_points_go_in_the_counter_that_the_table_has_for_them(table):
    table.campaign.starting_counters.create(name="Hit points")
    bring_in(table, "Name,HP\nImp,9")
    assert described(table)["Imp"][1] == [("Hit points", 9)]


def test_numbers_come_in_and_go_out_by_their_names(table):
    table.gm.do("starting-counters", name="AC", kind="number")
    roster = "Name,HP,ac\nImp,9,−2\nOrc,12,0\nRat,1,\nKnight,20,3 (plate)"
    bring_in(table, roster)
    found = {name: {c.name: c.stated for c in npc.counters} for name, npc in npcs(table).items()}
    assert [found[name]["AC"] for name in ("Imp", "Orc", "Rat", "Knight")] == [-2, 0, None, 3]
    assert found["Imp"] == {"HP": 9, "AC": -2}
    elsewhere = tables.Table("d20")
    elsewhere.gm.do("starting-counters", name="AC", kind="number")
    bring_in(elsewhere, cast_as_csv(table.campaign), "cast.csv")
    assert [counters.find(npcs(elsewhere)[n], "AC").stated for n in ("Imp", "Orc", "Rat")] == [
        -2,
        0,
        None,
    ]


def test_hit_points_go_in_the_first_counter_and_others_by_their_names(table):
    for name in ("Health", "Armour"):
        table.campaign.starting_counters.create(name=name)
    preview = Previewed(table.gm, "Name,HP,armour\nImp,9,0\nOrc,12,3")
    assert "Health ▾ from HP" in preview.text
    preview.save()
    before = described(table)
    assert before["Imp"][1] == [("Health", 9), ("Armour", 0)]
    assert before["Orc"][1] == [("Health", 12), ("Armour", 3)]
    assert "Change nothing" in Previewed(table.gm, table.gm.page("cast-csv").getvalue(), "a").text
    bring_in(table, "Name,Health\nImp,10")
    assert described(table)["Imp"][1][0] == ("Health", 10)


def test_a_raised_maximum_fills_only_an_unwounded_npc(table):
    bring_in(table, "Name,HP,Qty\nOrc,10,2")
    counters.apply([(npcs(table)["Orc"], -4)])
    bring_in(table, "Name,HP,Qty\nOrc,15,2")
    assert [npcs(table)[name].counters[0].value for name in ("Orc", "Orc 2")] == [6, 15]


def test_scores_that_are_mostly_under_6_are_asked_about(table):
    preview = Previewed(table.gm, "Name,STR,DEX\nOgre,4,0\nImp,1,3\nGiant,7,1")
    assert "Are they modifiers" in preview.text
    assert "Are they modifiers" in preview.refused()
    preview.change(scores_are_meant="on").save()
    assert npcs(table)["Imp"].scores == {"Strength": 1, "Agility": 3}
    for plain in ("Rat,2,15", "Rat,2 (-4),3 (-4)"):
        assert "modifiers" not in Previewed(table.gm, f"Name,STR,DEX\n{plain}").text


def test_a_cell_is_mended_in_the_preview(table):
    preview = Previewed(table.gm, ROSTER)
    assert preview.fields["cell-5-1"] == "+4"
    assert "99 is not from 1 to 40" in preview.change(**{"cell-5-1": "99"}).text
    preview.change(opened=[4], **{"cell-5-1": "18"})
    assert (preview.fields["rows"], preview.fields["cell-4-0"]) == ([2, 3, 4, 5], "Ferryman")
    preview.save(**{"cell-4-0": "Boatman", "cell-4-7": "Two\r\nlines", "cell-77-0": "Nobody"})
    assert list(npcs(table)) == ["Toll Captain", "Guard", "Guard 2", "Boatman", "Troll"]
    assert npcs(table)["Troll"].scores["Strength"] == 18
    assert npcs(table)["Boatman"].gm_note == "Two\nlines"


def test_a_row_mended_just_before_saving_is_saved(table):
    Previewed(table.gm, ROSTER).save(**{"cell-5-1": "18"})
    assert "Troll" in npcs(table)


def test_a_party_members_name_never_writes_on_their_sheet(table):
    preview = Previewed(table.gm, "Name,STR\nIlse,7")
    assert "a new NPC, though one of the party has this name" in preview.text
    preview.save()
    table.ilse.refresh_from_db()
    assert (table.ilse.scores["Strength"], npcs(table)["Ilse"].scores["Strength"]) == (10, 7)


def test_a_column_left_out_frees_its_marked_row_and_an_unticked_row_stays_out(table):
    preview = Previewed(table.gm, ROSTER).change(
        rows=[2, 4], **{"column-1": "", "column-6": "added"}
    )
    assert preview.fields["rows"] == [2, 4, 5]
    preview.save()
    assert {name: npc.gm_note for name, npc in npcs(table).items()} == {
        "Toll Captain": "Hates flattery\nAlignment: lawful",
        "Ferryman": "Alignment: neutral",
        "Troll": "Alignment: chaotic",
    }


def test_the_gm_says_that_there_is_no_header(table):
    preview = Previewed(table.gm, "Monster\t18\nImp\t7")
    assert "Add 1 NPC" in preview.text
    preview.change(has_header="", **{"column-1": "Strength"}).save()
    assert npcs(table)["Monster"].scores == {"Strength": 18}
    assert npcs(table)["Imp"].scores == {"Strength": 7}


def test_another_sheet_of_a_workbook_can_be_chosen(table):
    book = xlsx([["Name"], ["Imp"]], [["Name"], ["Ogre"]])
    preview = Previewed(table.gm, book, "cast.xlsx")
    assert "from the sheet “Sheet1” of cast.xlsx" in preview.text
    assert "Ogre" in table.gm.sees("preview-roster", preview.key, table=1)
    table.gm.client.post(table.gm.url("save-roster", preview.key) + "?table=1", preview.fields)
    assert list(npcs(table)) == ["Toll Captain", "Ogre"]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"rows": [2, 3, 5]}, "Row 5 (Troll), STR: +4 is a modifier"),
        ({"rows": []}, "There is no row to save."),
        ({"column-0": ""}, "No column holds the names."),
        ({"column-2": "Strength"}, "STR and DEX are each read as Strength."),
        ({"column-2": "campaign_id"}, "not one of the choices"),
    ],
)
def test_it_saves_all_or_none(table, fields, said):
    before = described(table)
    assert said in Previewed(table.gm, ROSTER).refused(**fields)
    assert described(table) == before


def test_a_refusal_at_the_last_row_undoes_the_first(table):
    for number in range(limits.COUNTERS):
        counters.give(table.captain, f"Arrows {number}", 3)
    said = Previewed(table.gm, "Name,HP,Scene\nImp,3,Attic\nToll Captain,9,").refused()
    assert "Toll Captain has 16 counters" in said
    assert (list(npcs(table)), table.campaign.scenes.count()) == (["Toll Captain"], 0)


def test_from_a_long_list_the_gm_ticks_what_there_is_room_for(table):
    preview = Previewed(table.gm, "Name\n" + "\n".join(f"Imp {n}" for n in range(2000)))
    assert "would add 2,000, and there is room for 499" in preview.text
    assert "there is room for 499" in preview.refused()
    preview.save(rows=[2001])
    assert list(npcs(table)) == ["Toll Captain", "Imp 1999"]


def test_a_stale_preview_does_not_overwrite_someone_it_promised_to_add(table):
    preview = Previewed(table.gm, "Name,STR\nImp,7")
    table.npc("Imp", (18,))
    assert "The cast has changed since this preview" in preview.refused()
    assert "Update 1 NPC" in preview.change().text


def test_a_paste_or_a_save_that_is_sent_twice_acts_once_and_leads_on(table):
    first, second = (table.gm.do("read-roster", text=ROSTER, token="a") for _ in range(2))
    assert first["HX-Redirect"] == second["HX-Redirect"]
    preview = Previewed(table.gm, ROSTER)
    assert preview.save(token="b")["HX-Redirect"] == preview.save(token="b")["HX-Redirect"]
    assert len(npcs(table)) == 4


def test_only_a_seats_latest_rosters_are_kept(table):
    keys = [Previewed(table.gm, f"Imp {n}").key for n in range(5)]
    assert sorted(Roster.objects.values_list("key", flat=True)) == sorted(keys[2:])


def test_a_refusal_stands_beside_the_field_that_was_used(table):
    assert "Paste some rows" in table.gm.refused("read-roster", text=" ")
    reply = table.gm.post("read-roster", file=SimpleUploadedFile("a.csv", b"Name\n\xc6lin"))
    assert 'data-field="file"' in reply.text
    assert "Line 2 is not UTF-8" in reply.text


def test_markup_in_a_roster_stays_text(table):
    tag = "<img src=x>"
    preview = Previewed(table.gm, f"{tag}\nName,STR,Scene,{tag}\n{tag},,{tag},{tag}\nImp,{tag}")
    assert tag in preview.text
    assert tag not in table.gm.page("preview-roster", preview.key).text
    preview.change(**{"column-3": "added"}).save()
    assert tag not in table.gm.page("cast").text


@BOTH
def test_the_download_reads_back_the_same_and_runs_no_formula(make_table):
    table, elsewhere = make_table(), make_table()
    bring_in(table, ROSTER)
    bring_in(
        table,
        'Name,Level,SD,Scene,Scene,Notes\n=1+1,3,0,@home,"a;=b","- one\n\n- ""two"", |-|"\n'
        "''=x,,,007,,'-\nТень 李🎲,,,,,\n",
    )
    assert npcs(table)["=1+1"].gm_note == '- one\n\n- "two", |-|'
    assert scenes_of(table, "=1+1") == ["@home", "a;=b"]
    download = table.gm.page("cast-csv").getvalue()
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(download.decode("utf-8-sig")), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    bring_in(elsewhere, download, "cast.csv")
    assert described(elsewhere) == described(table)


def test_so_too_with_counters_that_are_named_like_other_columns(table):
    elsewhere = tables.d20_table()
    for each in (table, elsewhere):
        each.gm.do("starting-counters", name="HP")
        each.gm.do("starting-counters", name="Attack", kind="number")
        each.gm.do("starting-counters", name="Damage")
    bring_in(table, "Name,HP,Attack (number),Damage (counter),Attack,Damage\nImp,9,4,3,Bite,1d4")
    bring_in(elsewhere, table.gm.page("cast-csv").getvalue(), "cast.csv")
    imp = npcs(elsewhere)["Imp"]
    assert {each.name: each.stated for each in imp.counters} == {"HP": 9, "Damage": 3, "Attack": 4}
    assert [move["name"] for move in imp.stored_moves] == ["Bite"]


def test_new_npcs_are_saved_together(table, django_assert_max_num_queries):
    rows = "".join(f"Imp{n},12,9,Road,Bite,1d4\n" for n in range(60))
    preview = Previewed(table.gm, f"Name,STR,HP,Scene,Attack,Damage\n{rows}")
    with django_assert_max_num_queries(59):
        preview.save()
    imp = npcs(table)["Imp59"]
    assert (imp.sd, imp.first_counter.value, len(imp.stored_moves)) == (imp.sd_max, 9, 1)
    assert [line.amount for line in imp.movements.all()] == [imp.sd_max]


def test_the_casts_own_csv_comes_back_past_the_size_of_any_other(table):
    note = "李🎲\n" * (NOTE_LENGTH // 3) + "李🎲"
    bring_in(table, "Name,Qty\nImp,100\nOrc,100")
    table.campaign.characters.update(gm_note=note)
    download, elsewhere = table.gm.page("cast-csv").getvalue(), tables.d20_table()
    assert len(download) > cast_limits.BYTES
    bring_in(elsewhere, download, "cast.csv")
    assert described(elsewhere) == described(table)


def test_that_size_holds_the_longest_notes_and_scenes_of_the_largest_cast():
    widest, around = len("🎲".encode()), len('" (on stage)",')
    one_npc = (NOTE_LENGTH + NAME_LENGTH) * widest + SCENES * (NAME_LENGTH * widest + around) + 200
    assert limits.CHARACTERS * one_npc < cast_limits.OWN_BYTES


def parts(table):
    found = ScenePart.objects.filter(scene__campaign=table.campaign)
    return {(part.npc.name, part.scene.name): part.in_wings for part in found}


@BOTH
def test_the_download_says_who_waits_in_the_wings(make_table):
    table, elsewhere = make_table(), make_table()
    bring_in(table, "Name,Scene,Scene 2\nTroll,Bridge,Ferry\nImp,Bridge,")
    bridge, ferry = table.campaign.scenes.all()
    table.gm.do("wait-in-wings", bridge, npc=npcs(table)["Troll"].key)
    table.campaign.scenes.filter(pk=ferry.pk).update(name="Bats (wings)")
    download = table.gm.page("cast-csv").getvalue()
    assert b'"Bridge (wings)"' in download
    bring_in(elsewhere, download, "cast.csv")
    assert parts(elsewhere) == {
        ("Troll", "Bridge"): True,
        ("Troll", "Bats (wings)"): False,
        ("Imp", "Bridge"): False,
    }


def test_only_a_cell_that_says_so_moves_someone_to_or_from_the_wings(table):
    for cell, waits in [
        ("Bridge", False),
        ("bridge(In the wings) ", True),
        ("Bridge", True),
        ("Bridge (on stage)", False),
    ]:
        bring_in(table, f"Name,Scene\nTroll,{cell}")
        assert parts(table) == {("Troll", "Bridge"): waits}
    said = Previewed(table.gm, "Name,Scene\nImp,(wings)").text
    assert "Scene: (wings) needs a scene’s name before it" in said


@BOTH
@pytest.mark.walk
def test_players_get_no_trace_of_an_import(make_table, dice):
    def script(t, roster):
        preview = Previewed(t.gm, roster)
        yield
        yield preview.save()

    twins = Twins(script, [ROSTER, "Name,HP\nSpy,3"], make_table=make_table)
    assert not twins.difference, twins.difference
    assert [len(npcs(table)) for table in twins.tables] == [4, 2]
