import pytest

from tests.characters.sheets import D20, as_opened, keys, make, not_saved, save
from tests.checks.taps import challenge, fresh, latest, lock, roll
from tests.refusals import errors, refusal


@pytest.fixture
def ilse(table, dice):
    """After her first roll."""
    dice.load(10)
    roll(table, table.player, table.ilse, "Agility")
    return table.ilse


def raise_by(table, by):
    table.gm.do("raise-level", characters=table.ilse, by=by)


def test_choices_and_level_are_free_until_the_first_roll(table):
    chosen = {"proficient": ["Agility"], "disciplines": keys(table, "Lore", "Tech", "Nature")}
    saved = save(table.player, table.ilse, level=5, **chosen)
    assert (saved.level, saved.swaps, len(saved.training)) == (5, 0, 3)
    assert list(not_saved(table.player, table.ilse, level=4).errors) == ["disciplines"]


def test_a_starting_level_earns_no_swaps(table):
    assert make(table.player, name="Wren", level=9, **D20).swaps == 0
    for _ in range(2):
        save(table.player, table.ilse, level=1)
        raise_by(table, 4)
    assert fresh(table.ilse).swaps == 1


def test_a_player_cannot_choose_more_than_the_level_allows(table):
    abilities = not_saved(table.player, table.ilse, proficient=["Agility", "Wisdom", "Strength"])
    assert abilities.errors == {"proficient": ["Level 1 allows 2 proficient abilities."]}
    three = keys(table, "Lore", "Tech", "Nature")
    disciplines = not_saved(table.player, table.ilse, disciplines=three)
    assert disciplines.errors == {"disciplines": ["Level 1 allows 2 disciplines."]}


def test_the_first_roll_fixes_them(table, ilse):
    assert "Set it back to 1" in not_saved(table.player, ilse, level=20).errors["level"][0]
    for field, choice in (("proficient", ["Agility"]), ("disciplines", keys(table, "Lore"))):
        assert list(not_saved(table.player, ilse, **{field: choice}).errors) == [field]


def test_locking_into_a_contest_fixes_them_too(table):
    lock(table, table.other, challenge(table)[0], "Athletics")
    assert not_saved(table.other, table.marrow, disciplines=keys(table, "Lore", "Tech")).errors


def test_the_gm_raises_the_party_and_each_player_is_prompted(table, ilse):
    table.gm.do("raise-level", characters=[ilse.key, table.marrow.key], by=4)
    assert latest(table.other) == "The GM raised Ilse to level 5, Marrow to level 5."
    assert "Yours to choose: a new discipline, a discipline swap." in table.player.sees()
    saved = save(table.player, ilse, disciplines=keys(table, "Deception", "Lore", "Tech"))
    assert saved.swaps == 0
    assert "Yours to choose" not in table.player.sees()
    assert "Marrow reached level 5" in table.other.sees()


def test_a_swap_keeps_until_used_and_is_used_once(table, ilse):
    raise_by(table, 4)
    table.player.do("choose-later", ilse)
    assert "Yours to choose" not in table.player.sees()
    assert save(
        table.player, ilse, disciplines=keys(table, "Deception", "Negotiation", "Lore")
    ).swaps
    assert not_saved(table.player, ilse, disciplines=keys(table, "Tech", "Nature", "Lore")).errors
    save(table.player, ilse, disciplines=keys(table, "Deception", "Tech", "Lore"))
    assert not_saved(table.player, ilse, disciplines=keys(table, "Nature", "Tech", "Lore")).errors


def test_swaps_on_the_way_from_level_1_to_23(table, ilse):
    earned = []
    for level in range(2, 24):
        raise_by(table, "")
        if fresh(ilse).swaps > len(earned):
            earned.append(level)
    assert earned == [5, 9, 13, 17, 21, 23]


def test_level_20_brings_a_third_proficient_ability(table, ilse):
    three = ["Agility", "Wisdom", "Influence"]
    raise_by(table, 18)
    assert not_saved(table.player, ilse, proficient=three).errors
    raise_by(table, 1)
    assert "another proficient ability" in table.player.sees()
    assert save(table.player, ilse, proficient=three).proficient == three


def test_a_lost_level_deletes_nothing_and_earns_no_second_swap(table, ilse):
    raise_by(table, 4)
    save(table.player, ilse, disciplines=keys(table, "Deception", "Tech", "Lore"))
    assert len(save(table.gm, ilse, level=4).training) == 3
    assert "1 more discipline than this level allows" in table.player.sees("sheet", ilse)
    save(table.player, ilse, wisdom=12)
    assert not_saved(table.player, ilse, disciplines=keys(table, "Nature", "Tech", "Lore")).errors
    save(table.player, ilse, disciplines=keys(table, "Tech", "Lore"))
    raise_by(table, 1)
    assert fresh(ilse).swaps == 0


def test_the_gm_may_override_all_of_it(table, ilse):
    many = {"proficient": ["Strength", "Agility", "Wisdom"], "disciplines": keys(table, "Lore")}
    save(table.gm, ilse, **many)
    assert "no longer proficient in Influence; dropped Deception; chose Lore" in latest(table.other)


def test_a_level_left_blank_stays_as_it_was(table, ilse):
    raise_by(table, 8)
    assert save(table.gm, ilse, level="").level == 9


def test_nobody_is_raised_if_anyone_would_pass_the_last_level(table):
    save(table.gm, table.marrow, level=100)
    party = [table.ilse.key, table.marrow.key]
    assert list(errors(table.gm, "raise-level", characters=party)) == ["by"]
    assert list(errors(table.gm, "raise-level")) == ["characters"]


def test_a_level_typed_before_the_first_roll_and_saved_after_it_is_refused(table, dice):
    typed = as_opened(table.ilse) | {"level": 3, "wisdom": 18}
    dice.load(10)
    roll(table, table.player, table.ilse, "Agility")
    assert list(errors(table.player, "edit-sheet", table.ilse, **typed)) == ["level"]
    assert save(table.player, table.ilse, **typed | {"level": 1}).scores["Wisdom"] == 18


def test_a_level_raised_by_mistake_takes_its_swap_back_and_earns_it_later(table, ilse):
    raise_by(table, 8)
    assert save(table.gm, ilse, level=5).swaps == 1
    assert save(table.gm, ilse, level=1).swaps == 0
    assert "reached level" not in table.player.sees()
    raise_by(table, 4)
    assert fresh(ilse).swaps == 1


def test_only_the_gm_writes_the_number_of_swaps(table, ilse):
    assert save(table.player, ilse, swaps=3).swaps == 0
    assert save(table.gm, ilse, swaps=2).swaps == 2
    assert latest(table.other) == "The GM changed Ilse’s sheet: swaps 0 → 2."
    assert save(table.gm, ilse, level=5, swaps=1).swaps == 1


def test_a_stale_sheet_does_not_give_back_a_swap_that_was_used(table, ilse):
    raise_by(table, 4)
    opened = as_opened(ilse)
    save(table.player, ilse, disciplines=keys(table, "Deception", "Lore", "Tech"))
    assert save(table.gm, ilse, **opened | {"wisdom": 18}).swaps == 0


def test_the_prompt_stays_until_its_choices_are_made(table, ilse):
    raise_by(table, 4)
    save(table.player, ilse, wisdom=12)
    assert "a new discipline, a discipline swap" in table.player.sees()
    save(table.player, ilse, disciplines=keys(table, "Deception", "Negotiation", "Lore"))
    assert "Yours to choose: a discipline swap." in table.player.sees()


def test_the_tool_shows_levels_and_ticks_nobody_unasked(table):
    raise_by(table, 2)
    tool = table.gm.get("raise-level").text
    assert "Ilse, level 3" in tool
    assert "Marrow, level 1" in tool
    assert "checked" not in tool
    tool = table.gm.get("raise-level", everyone=1, by=4).text
    assert (tool.count("checked"), tool.count('value="4"')) == (2, 1)


def test_two_gms_with_the_tool_open_raise_a_character_once(table):
    levels = table.gm.get("raise-level").context["form"]["levels"].value()
    table.gm.do("raise-level", characters=table.ilse, levels=levels)
    again = refusal(table.gm, "raise-level", characters=table.ilse, levels=levels)
    assert "Ilse is level 2 by now" in again
