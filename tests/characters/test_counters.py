"""Hit points and the like: typed, stepped and applied. An NPC's are kept from players."""

import pytest

from characters import counters
from characters.counters import Unmoved
from characters.models import Character
from tests.characters.counting import change, key_of
from tests.checks.taps import fresh, latest


def add(table, character, name="HP", maximum=10):
    table.gm.do("add-counter", character, name=name, maximum=maximum)


def shown(character):
    return [f"{each.name} {each.value}/{each.maximum}" for each in fresh(character).counters]


@pytest.mark.parametrize(
    ("typed", "button", "left"),
    [
        ("-3", "", 2),
        (" − 3 ", "", 2),
        ("+3", "", 8),
        ("３", "", 3),
        ("3", "", 3),
        ("0", "", 0),
        ("-70", "", 0),
        ("+70", "", 10),
        ("3", "-", 2),
        ("-3", "-", 2),
        ("3", "+", 8),
        ("", "-", 4),
        ("", "+", 6),
    ],
)
def test_a_counter_is_typed_or_stepped_and_stays_in_range(table, typed, button, left):
    add(table, table.ilse)
    change(table.player, table.ilse, "5")
    change(table.player, table.ilse, typed, sign=button)
    assert shown(table.ilse) == [f"HP {left}/10"]


@pytest.mark.parametrize(
    ("typed", "button", "cause"),
    [
        ("abc", "", "“abc” is not a whole number"),
        ("2.5", "-", "is not a whole number"),
        ("-3/10", "", "is not a whole number"),
        ("", "", "Type −7, +3 or 12"),
        ("11", "", "HP goes up to 10"),
        ("0/0", "", "a maximum of 1 or more"),
        ("-1000000", "", "goes up to 99999"),
        ("-3", "+", "does not go with the button"),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, typed, button, cause):
    add(table, table.ilse)
    refusal = table.player.refused(
        "change-counter", table.ilse, counter=key_of(table.ilse), amount=typed, sign=button
    )
    assert cause in refusal
    assert shown(table.ilse) == ["HP 10/10"]


def test_two_changes_both_count_and_neither_reaches_the_feed(table):
    add(table, table.ilse)
    before, stale = table.gm.feed(), fresh(table.ilse)
    change(table.gm, table.ilse, "-3")
    change(table.player, table.ilse, "-2")
    assert shown(table.ilse) == ["HP 5/10"]
    counters.apply([(stale, -1)])
    assert shown(table.ilse) == ["HP 4/10"]
    assert table.gm.feed() == before


def test_applying_reports_what_really_moved_and_undo_moves_that_back(table):
    add(table, table.ilse)
    add(table, table.captain, maximum=5)
    hit = [fresh(each) for each in (table.ilse, table.captain, table.marrow)]
    moved = counters.apply([(each, -7) for each in hit], "roll")
    assert [str(each) for each in moved[:2]] == ["HP 10 → 3", "HP 5 → 0"]
    assert moved[2] == Unmoved(why="Marrow has no counter")
    assert latest(table.player) == "Toll Captain is down."
    counters.undo(zip(hit[:2], moved[:2], strict=True), "roll")
    assert shown(table.ilse) + shown(table.captain) == ["HP 10/10", "HP 5/5"]
    assert latest(table.player) == "Toll Captain is up again."


def test_healing_past_the_maximum_is_undone_by_what_fitted(table):
    add(table, table.ilse)
    change(table.player, table.ilse, "8")
    [healed] = counters.apply([(fresh(table.ilse), 9)], "roll")
    assert (str(healed), healed.by) == ("HP 8 → 10", 2)
    counters.undo([(fresh(table.ilse), healed)], "roll")
    assert shown(table.ilse) == ["HP 8/10"]


def test_several_who_go_down_at_once_make_one_line(roll_under):
    table = roll_under
    everyone = (table.ilse, table.marrow, table.captain, table.npc("Lurker", off_stage=True))
    for character in everyone:
        add(table, character)
    before = table.gm.feed()
    counters.apply((fresh(each), -10) for each in everyone)
    assert table.gm.feed() == [*before, "Ilse, Marrow and Toll Captain are down."]


def test_only_the_first_counter_puts_a_character_down(table):
    add(table, table.ilse)
    add(table, table.ilse, "Arrows", 3)
    change(table.player, table.ilse, "0", "arrows")
    assert not fresh(table.ilse).is_down
    arrows = key_of(table.ilse, "Arrows")
    table.player.do("put-counter-first", table.ilse, counter=arrows)
    assert shown(table.ilse) == ["Arrows 0/3", "HP 10/10"]
    assert "Arrows 0/3 down" in table.other.sees()
    table.player.do("remove-counter", table.ilse, counter=arrows)
    assert latest(table.other) == "Ilse is up again."
    assert "no longer has" in table.gm.refused(
        "change-counter", table.ilse, counter=arrows, sign="+"
    )


def test_the_partys_are_open_and_an_npcs_are_as_secret_as_its_scores(table):
    add(table, table.ilse, maximum=11)
    add(table, table.ilse, "Arrows", 20)
    add(table, table.captain, maximum=37)
    sheet = table.other.sees("sheet", table.ilse)
    assert "HP 11/11" in sheet
    assert "Arrows 20/20" in sheet
    assert "HP 37/37" in table.gm.sees()
    assert "37/37" not in table.player.sees()
    change(table.gm, table.captain, "0")
    assert "Toll Captain down" in table.player.sees()
    table.gm.do("open-sheet", table.captain)
    assert "HP 0/37" in table.player.sees()
    assert "not your" in table.player.refused(
        "change-counter", table.captain, counter=key_of(table.captain), sign="+"
    )


def test_renaming_and_a_new_maximum(table):
    add(table, table.ilse)
    add(table, table.ilse, "Armour", 4)
    table.player.do("edit-counter", table.ilse, counter=key_of(table.ilse), maximum=14)
    change(table.player, table.ilse, "3/5", "Armour")
    table.player.do(
        "edit-counter", table.ilse, counter=key_of(table.ilse, "Armour"), name="Mail", maximum=9
    )
    assert shown(table.ilse) == ["HP 10/14", "Mail 3/9"]
    table.player.do("edit-counter", table.ilse, counter=key_of(table.ilse, "Mail"), maximum=2)
    assert shown(table.ilse)[1] == "Mail 2/2"
    assert "already has" in table.player.refused(
        "edit-counter", table.ilse, counter=key_of(table.ilse, "Mail"), name="hp"
    )


def test_a_character_has_sixteen_at_most_each_with_its_own_name(table):
    for number in range(16):
        add(table, table.ilse, f"Jar {number}")
    assert "already has" in table.player.refused("add-counter", table.ilse, name="JAR 1", maximum=1)
    assert "16 counters" in table.player.refused("add-counter", table.ilse, name="More", maximum=1)
    assert len(shown(table.ilse)) == 16


def test_new_sheets_start_with_the_campaigns_counters(table):
    assert "first-counter" not in table.gm.page().text + table.player.page().text
    add(table, table.marrow, "hp", 14)
    table.gm.do("starting-counters", name="HP", for_all=1)
    table.gm.do("starting-counters", name="Luck", maximum=3)
    guard = table.npc("Guard")
    assert [shown(each) for each in (table.ilse, table.marrow, guard)] == [
        ["HP 0/0"],
        ["hp 14/14"],
        ["HP 0/0", "Luck 3/3"],
    ]
    assert "already start" in table.gm.refused("starting-counters", name="luck")
    table.gm.do("remove-starting-counter", name="Luck")
    assert (len(shown(table.npc("Scout"))), len(shown(guard))) == (1, 2)


def test_a_blank_counter_is_not_down_and_takes_its_first_number_as_its_maximum(table):
    table.gm.do("starting-counters", name="HP", for_all=1)
    assert not fresh(table.captain).is_down
    assert counters.apply([(fresh(table.captain), -3)]) == [
        Unmoved(why="Toll Captain’s HP has no number yet")
    ]
    assert "no number yet" in table.gm.refused(
        "change-counter", table.captain, counter=key_of(table.captain), sign="-"
    )
    change(table.gm, table.captain, "22")
    assert shown(table.captain) == ["HP 22/22"]


def test_a_duplicate_has_full_counters_and_no_conditions(table):
    add(table, table.captain)
    change(table.gm, table.captain, "0")
    table.gm.do("add-condition", table.captain, name="Prone")
    table.gm.do("duplicate-npc", table.captain)
    copy = Character.objects.get(name="Toll Captain 2")
    assert (shown(copy), copy.conditions, shown(table.captain)) == (["HP 10/10"], (), ["HP 0/10"])


def test_lowering_a_maximum_and_restoring_it_heals_nothing(table):
    add(table, table.ilse)
    change(table.player, table.ilse, "-3")
    for maximum in (5, 10):
        table.player.do("edit-counter", table.ilse, counter=key_of(table.ilse), maximum=maximum)
    assert shown(table.ilse) == ["HP 5/10"]


def test_a_first_maximum_fills_a_blank_counter(table):
    table.gm.do("starting-counters", name="HP", for_all=1)
    table.player.do("edit-counter", table.ilse, counter=key_of(table.ilse), maximum=12)
    assert shown(table.ilse) == ["HP 12/12"]


def test_a_stale_drawer_reaches_a_renamed_counter_and_never_a_new_namesake(table):
    add(table, table.ilse)
    old = key_of(table.ilse)
    table.gm.do("edit-counter", table.ilse, counter=old, name="Grit")
    add(table, table.ilse)
    table.player.do("change-counter", table.ilse, counter=old, amount="-3")
    assert shown(table.ilse) == ["Grit 7/10", "HP 10/10"]
