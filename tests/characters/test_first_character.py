"""The form says what is left to choose, and so does the room afterwards."""

import pytest

from characters import counters
from tests.characters.counting import change
from tests.characters.edits import as_sent
from tests.characters.sheets import D20, ROLL_UNDER, as_opened, keys, make, save
from tests.checks.taps import fresh, latest
from tests.pictures.drawn import sent
from tests.refusals import nothing_changes
from tests.tables import text_of
from tests.transfer.moving import downloaded, export, imported, upload


def field_of(form, label):
    return next(field.name for field in form if field.label == label)


def test_the_gms_welcome_heads_the_form_and_travels(table):
    assert "From the GM" not in table.player.sees("new-character")
    welcome = "Share out **15, 14**.\n\nYou are river folk."
    table.gm.do("change-settings", name=table.campaign.name, welcome=welcome)
    assert "Share out <strong>15, 14</strong>" in table.player.page("new-character").text
    assert imported(export(fresh(table.campaign))).welcome == welcome


def test_the_form_says_what_is_left(table):
    table.gm.do("starting-counters", name="HP")
    left = "Left to choose: scores, 2 disciplines, 2 proficient abilities, HP."
    assert left in table.player.sees("new-character")
    form = table.player.page("new-character").context["form"]
    typed = {"agility": 15, "proficient": ["Agility", "Wisdom"], field_of(form, "HP when full"): 9}
    typed |= {"disciplines": keys(table, "Lore", "Tech")}
    assert "Nothing is left" in text_of(table.player.get("new-character", **as_sent(form) | typed))


def test_a_character_with_choices_left_is_prompted_until_they_are_made(roll_under):
    table = roll_under
    table.gm.do("starting-counters", name="AC", kind="number")
    made = make(table.player, name="Wren", **ROLL_UNDER)
    scores = "Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10"
    assert latest(table.gm) == f"Ana brought a new character: Wren ({scores})."
    assert "Wren has choices left Open Yours to choose: scores, skills, AC." in table.player.sees()
    assert "choices left" not in table.other.sees()
    assert imported(export(table.campaign)).characters.get(name="Wren").is_unfinished
    save(table.player, made, wisdom=14, **{f"ranks-{table.skill('Riding').key}": 1})
    assert "Yours to choose: AC." in table.player.sees()
    change(table.player, made, "0", "AC")
    assert "choices left" not in table.player.sees()


def test_the_prompt_waits_for_whoever_claims_and_can_be_dismissed(table):
    made = make(table.gm, name="Wren", sd_max=6, **D20)
    table.other.do("claim", made)
    assert "Wren has choices left" in table.other.sees()
    table.other.do("choose-later", made)
    assert "choices left" not in table.other.sees()


def test_one_save_makes_a_character_with_its_picture_and_numbers(table):
    table.gm.do("starting-counters", name="HP")
    table.gm.do("starting-counters", name="AC", kind="number", value=10)
    form, picture = table.player.page("new-character").context["form"], sent(table.player)
    typed = {field_of(form, "HP when full"): "9", field_of(form, "AC"): "−1", "picture": picture}
    made = make(table.player, **as_sent(form) | typed | {"name": "Wren"})
    assert [(each.value, each.maximum) for each in made.counters] == [(9, 9), (-1, 0)]
    assert made.picture == picture


def test_a_picture_that_has_gone_makes_no_character(table):
    with nothing_changes():
        refusal = table.player.refused("new-character", name="Wren", picture="0" * 16, **D20)
    assert "Choose it again" in refusal


@pytest.mark.parametrize(("maximum", "hp"), [("20", (7, 20)), ("5", (5, 5)), ("", (7, 10))])
def test_a_stale_form_changes_a_maximum_and_undoes_no_wound_or_payment(table, maximum, hp):
    counters.give(table.ilse, "HP", 10)
    counters.give(table.ilse, "Gold", 140, is_number=True)
    name = field_of(table.player.page("edit-sheet", table.ilse).context["form"], "HP when full")
    opened = as_opened(table.ilse)
    change(table.gm, table.ilse, "-3")
    change(table.gm, table.ilse, "-40", "Gold")
    table.player.do("edit-sheet", table.ilse, **opened | {name: maximum})
    assert [(each.value, each.maximum) for each in fresh(table.ilse).counters] == [hp, (100, 0)]


def test_a_character_from_a_file_is_prompted_too(roll_under):
    table = roll_under
    made = make(table.player, name="Wren", **ROLL_UNDER)
    file = upload(downloaded(table.player.page("export-character", made)))
    table.gm.do("import-character", file=file, name="Twin")
    table.other.do("claim", table.campaign.characters.get(name="Twin"))
    assert "Twin has choices left Open Yours to choose: scores, skills." in table.other.sees()
