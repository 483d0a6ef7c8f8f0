"""Attacks and skills, in from a spreadsheet and back out."""

import pytest

from cast.download import cast_as_csv
from checks.moves.move import moves_of
from tests import tables
from tests.cast.bringing import Previewed, bring_in, npcs
from tests.checks.moves.fights import give_numbers
from tests.transfer.moving import export, imported

pytestmark = pytest.mark.django_db

ARMED = """Name,STR,DEX,Attack,Damage,Attack 2,Damage 2,Skills,Qty
Pirate,14,12,Gaff hook,1d6+2,Sling (DEX),4 (1d4 + 1) blunt,"stealth +4, Juggling",2
"""


def arms(table, name):
    return [
        (move.name, move.check and move.check["ability"], move.effect and move.effect.formula)
        for move in moves_of(npcs(table)[name])
    ]


def skills(table, name):
    names = dict(table.campaign.skills.values_list("key", "name"))
    return {names[key]: ranks for key, ranks in npcs(table)[name].training.items()}


def test_in_d20_an_attack_rolls_strength_or_the_ability_in_brackets(table, dice):
    preview = Previewed(table.gm, ARMED)
    assert "no such discipline: Juggling." in preview.text
    preview.save()
    assert arms(table, "Pirate 2") == [
        ("Gaff hook", "Strength", "1d6+2"),
        ("Sling", "Agility", "1d4 + 1 blunt"),
    ]
    assert skills(table, "Pirate 2") == {"Stealth": 1}
    pirate = npcs(table)["Pirate"]
    table.gm.do("on-stage", pirate)
    dice.load(19, 3)
    table.gm.do("roll-move", pirate, move=moves_of(pirate)[0].key, targets=[table.ilse.key])
    assert "5 damage" in table.player.feed()[-1]


def test_in_3d6_an_attack_is_only_its_effect_and_a_skill_has_ranks(roll_under):
    bring_in(roll_under, 'Name,Attack,Damage,Skills\nSpy,Knife,1d4,"Disguise 3; tracking"')
    assert arms(roll_under, "Spy") == [("Knife", None, "1d4")]
    assert skills(roll_under, "Spy") == {"Disguise": 3, "Tracking": 1}
    said = Previewed(roll_under.gm, "Name,Attack,Skills\nSpy,Knife,Disguise 31").text
    assert "Disguise has 31 ranks" in said
    assert "Knife needs its damage" in said


def test_columns_pair_by_their_numbers_and_damage_alone_is_an_attack(table):
    header = "Name,Attack 2 damage,Attack 1 name,Attack 1 damage type,Attack 1 damage,Attack 2 name"
    bring_in(table, f"{header}\nBear,2d6,Bite (huge),piercing,1d8,")
    assert arms(table, "Bear") == [
        ("Bite (huge)", "Strength", "1d8"),
        ("Attack 2", "Strength", "2d6"),
    ]


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ("Bite,1d6+,,", "Row 2, Damage: "),
        ("Bite,lots,,", "Damage: “lots” is not a number or dice"),
        ("Bite,,Claw,100000d6", "Row 2, Damage 2: "),
        ("1d20+4,1d6,,", "Attack: “1d20+4” is a number or dice"),
        ("Bite,1d6,bite,1d8", "Attack 2: there are two attacks called bite"),
        ("Salve,2d4 healing,,", "Damage: this column harms"),
    ],
)
def test_a_bad_attack_marks_its_row_with_the_column_and_the_cause(table, cells, said):
    preview = Previewed(table.gm, f"Name,Attack,Damage,Attack 2,Damage 2\nImp,{cells}")
    assert said in preview.text
    assert preview.fields["rows"] == []


def test_a_second_import_changes_only_what_its_cells_say(table):
    bring_in(table, ARMED)
    pirate = npcs(table)["Pirate"]
    hook = moves_of(pirate)[0]
    table.gm.do("edit-move", pirate, move=hook.key, shown="{}", changed="sd_cost", sd_cost=1)
    assert "Change nothing" in Previewed(table.gm, ARMED).text
    preview = Previewed(table.gm, "Name,Attack,Damage,Skills,Qty\nPirate,gaff hook,1d8,Athletics,2")
    assert "updates Pirate and Pirate 2: Athletics, Gaff hook 1d8" in preview.text
    preview.save()
    assert [damage for *_, damage in arms(table, "Pirate")] == ["1d8", "1d4 + 1 blunt"]
    assert moves_of(npcs(table)["Pirate"])[0].check["sd_cost"] == 1
    assert skills(table, "Pirate") == {"Stealth": 1, "Athletics": 1}


@pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])
def test_they_go_back_out_in_the_csv_and_in_the_export(make_table):
    table, elsewhere = make_table(), make_table()
    for each in (table, elsewhere):
        each.campaign.skills.create(name="Knots, sails 2", ability="Strength")
    bring_in(table, ARMED + 'Mate,,,Jab (Wis) (STR),-1+1d4,,,"Knots, sails 2 (3)",')
    assert list(skills(table, "Mate")) == ["Knots, sails 2"]
    download = table.gm.page("cast-csv").getvalue()
    assert "Change nothing" in Previewed(table.gm, download, "cast.csv").text
    bring_in(elsewhere, download, "cast.csv")
    for name in ("Pirate", "Mate"):
        assert arms(elsewhere, name) == arms(table, name) != []
        assert skills(elsewhere, name) == skills(table, name)
    assert export(imported(file := export(table.campaign))) == file


def test_the_csv_leaves_out_a_move_that_would_come_back_as_another(table):
    table.gm.do("new-move", table.captain, name="Bolt", pick="action:spell", effect="2d6")
    table.gm.do("new-move", table.captain, name="Pike", pick="action:attack", ability="Agility")
    download = table.gm.page("cast-csv").getvalue()
    assert (b"Bolt" in download, b'"Pike (Agility)"' in download) == (False, True)


OLD_SCHOOL = """Name,Attack,To hit,Damage,Attack 2,TO HIT 2
Orc,Axe,1d20 + 1 ≥ 19 − @target.AC,1d8,Morale,2d6 <= 8
"""


def test_to_hit_is_a_check_by_formula_and_reads_back_the_same(either, dice):
    bring_in(either, OLD_SCHOOL)
    orc = npcs(either)["Orc"]
    axe, morale = moves_of(orc)
    assert (morale.name, morale.check["formula"], morale.effect) == ("Morale", "2d6 <= 8", None)
    give_numbers(either, either.ilse, AC=5)
    either.gm.do("on-stage", orc)
    dice.load(13, 3)
    either.gm.do("roll-move", orc, move=axe.key, targets=[either.ilse.key])
    assert "14 Hits Ilse 3 damage" in either.player.feed()[-1]

    other = tables.Table(either.campaign.system)
    bring_in(other, cast_as_csv(either.campaign).decode())
    assert moves_of(npcs(other)["Orc"]) == (axe, morale)


@pytest.mark.parametrize(
    ("cell", "said"),
    [("+4", "takes a whole formula"), ("1d20+4", "goal is missing"), ("d20 >= d6", "no dice")],
)
def test_a_to_hit_that_is_no_check_marks_its_row(table, cell, said):
    rows = f"Name,Attack,To hit,Damage\nOrc,Axe,{cell},1d8\nImp,Bite,1d20 >= 15,1"
    text = Previewed(table.gm, rows).text
    assert "Row 2, To hit: " in text
    assert said in text


@pytest.mark.parametrize("heading", ["To hit", "Attack"])
def test_a_column_of_bonuses_is_left_out_unless_the_gm_chooses_it(table, heading):
    rows = f"Name,{heading},Damage\nOrc,+4,1d8\nImp,−1 to hit,1d4\nRat,—,1\nOgre,6,2d6"
    preview = Previewed(table.gm, rows)
    assert (preview.fields["column-1"], len(preview.fields["rows"])) == ("", 4)
    preview.save()
    assert arms(table, "Orc") == [("Attack", "Strength", "1d8")]
    chosen = Previewed(table.gm, rows).change(**{"column-1": "attack"})
    assert f"Row 2, {heading}: “+4” is a number or dice" in chosen.text
