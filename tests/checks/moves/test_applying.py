"""Apply, Half and Undo, and overruling a card that has them."""

import pytest

from campaigns import feed
from campaigns.models import ONLOOKER
from rules.counters import change_for
from tests.characters.counting import change, key_of
from tests.checks.moves.fights import aim, card, cast_fire_fan, give_hp, hp, marks, press
from tests.checks.taps import fresh
from tests.tables import sd


@pytest.fixture
def fan(fight, dice):
    return cast_fire_fan(fight, dice)


@pytest.fixture
def sweep(fight, dice):
    """The captain hits Ilse and Marrow for 4."""
    for character in (fight.ilse, fight.marrow):
        give_hp(fight, character, 10)
    fight.gm.do("new-move", fight.captain, name="Sweep", pick="action:attack", effect="1d6")
    dice.load(20, 20, 4)
    fight.gm.do("roll", fight.captain, **aim("Sweep", fight.ilse, fight.marrow))
    return fight.last_roll()


@pytest.mark.parametrize(
    ("total", "terms", "by"),
    [(7, {}, -7), (7, {"half": True}, -3), (9, {"heals": True}, 9), (-2, {}, 0)],
)
def test_the_arithmetic(total, terms, by):
    assert change_for(total, **terms) == by


def test_apply_again_undo_and_void(fight, fan):
    gm, tokens = fight.gm, marks(fight.gm, fan)
    gm.do("apply", fan, marks=tokens)
    assert hp(*fight.enemies) == [3, 10, 0]
    assert "Guard HP 10 → 3" in card(gm, fan)
    assert "Archer HP 5 → 0" in card(gm, fan)
    assert "down" in fight.player.sees()
    assert "→" not in fight.player.sees() + fight.player.sees("history")
    assert "already been applied" in gm.refused("apply", fan, marks=tokens)
    undoing = marks(gm, fan, "undo-apply")
    gm.do("undo-apply", fan, marks=undoing)
    assert "already been undone" in gm.refused("undo-apply", fan, marks=undoing)
    assert "Too late" in gm.refused("apply", fan, marks=tokens)
    assert hp(*fight.enemies) == [10, 10, 5]
    gm.do("void", fan)
    assert (hp(*fight.enemies), sd(fight.quill)) == ([10, 10, 5], 6)


def test_half(fight, fan):
    press(fight.gm, fan, half="on")
    assert hp(*fight.enemies) == [7, 10, 2]


def test_a_void_moves_it_back_and_undoing_that_offers_apply_again(fight, fan):
    press(fight.gm, fan)
    fight.gm.do("void", fan)
    assert (hp(*fight.enemies), marks(fight.gm, fan)) == ([10, 10, 5], [])
    fight.gm.do("undo-void", fan)
    assert (hp(*fight.enemies), sd(fight.quill)) == ([10, 10, 5], 3)
    press(fight.gm, fan)
    assert hp(*fight.enemies) == [3, 10, 0]


def test_a_correction_moves_back_a_miss_and_offers_a_new_hit(fight, fan):
    press(fight.gm, fan)
    numbers = {"score": 16, "proficient": 1}
    fight.gm.do("correct", fan, version=1, modifier=-1, **numbers)
    fight.gm.do(
        "correct", fan, version=2, **{"row1-score": 16, "row1-proficient": 1, "row1-modifier": 1}
    )
    assert hp(*fight.enemies) == [10, 10, 0]
    press(fight.gm, fan)
    assert hp(*fight.enemies) == [10, 3, 0]


def test_a_first_hit_by_correction_rolls_the_effect(fight, dice):
    entry = cast_fire_fan(fight, dice, (7, 1, 1))
    dice.load(2, 2)
    fight.gm.do("correct", entry, version=1, score=16, proficient=1, modifier=1)
    assert "4 damage" in card(fight.player, entry)


def test_the_only_hit_corrected_to_a_miss_shows_no_damage_until_it_hits_again(fight, dice):
    entry = cast_fire_fan(fight, dice, (8, 1, 1, 4, 3))
    press(fight.gm, entry)
    numbers = {"score": 16, "proficient": 1}
    fight.gm.do("correct", entry, version=1, modifier=-1, **numbers)
    assert "damage" not in card(fight.gm, entry) + card(fight.player, entry)
    assert hp(*fight.enemies) == [10, 10, 5]
    assert "from 5 dice" in fight.player.sees("fairness")
    fight.gm.do("correct", entry, version=2, modifier=1, **numbers)
    assert "7 damage" in card(fight.player, entry)
    press(fight.gm, entry)
    assert hp(*fight.enemies) == [3, 10, 5]


def test_revealing_shows_numbers_but_never_what_was_moved(fight, dice):
    entry = cast_fire_fan(fight, dice, audience="blind")
    press(fight.gm, entry)
    fight.gm.do("reveal", entry)
    fight.gm.do("reveal-numbers", entry)
    seen = card(fight.player, entry)
    assert ("DC 13" in seen, "7 damage" in seen, "HP" in seen) == (True, True, False)


def test_a_player_applies_to_their_own_and_the_gm_to_the_rest(fight, sweep):
    everyone = marks(fight.gm, sweep)
    assert marks(fight.caster, sweep) == []
    assert fight.player.post("apply", sweep, marks=everyone).status_code == 403
    press(fight.player, sweep, half="on")
    fight.gm.do("apply", sweep, marks=everyone)
    assert hp(fight.ilse, fight.marrow) == [8, 6]
    assert "Ilse HP 10 → 8 (half)" in card(fight.other, sweep)
    press(fight.other, sweep, "undo-apply")
    assert hp(fight.ilse, fight.marrow) == [8, 10]


def test_a_card_from_before_a_hand_over_does_nothing(fight, sweep):
    tokens = marks(fight.player, sweep)
    fight.player.do("give-back", fight.ilse)
    assert "their own character" in fight.player.refused("apply", sweep, marks=tokens)


def test_healing_stops_at_the_maximum_and_undo_takes_back_only_that(fight, dice):
    give_hp(fight, fight.ilse, 10)
    for formula, does in (("1d2", "harms"), ("1d10", "heals")):
        dice.load(2 if does == "harms" else 9)
        fight.other.do("send-line", text=formula)
        entry = fight.last_roll()
        assert "Marrow" not in fight.player.sees("apply", entry)
        fight.player.do("apply", entry, marks=[f"{fight.ilse.key}.0"], does=does)
    assert "Ilse: HP 8 → 10" in card(fight.other, entry)
    press(fight.player, entry, "undo-apply")
    assert hp(fight.ilse) == [8]


def test_a_table_with_no_counters_is_offered_no_apply(table, dice):
    dice.load(3)
    table.player.do("send-line", text="1d6")
    assert "Apply" not in table.gm.sees() + table.player.sees()


def test_a_target_with_no_counter_says_so(fight, dice):
    dice.load(20, 1, 1)
    fight.caster.do("roll", fight.quill, **aim("Fire fan", fight.captain))
    entry = fight.last_roll()
    said = fight.gm.refused("apply", entry, marks=marks(fight.gm, entry))
    assert "Toll Captain has no counter" in said
    assert fresh(fight.captain).counters == ()


def test_a_roll_that_one_cannot_see_cannot_be_applied(fight, dice):
    give_hp(fight, fight.ilse, 10)
    dice.load(3)
    fight.gm.do("send-line", text="/sr 1d6")
    reply = fight.player.post("apply", fight.last_roll(), marks=[f"{fight.ilse.key}.0"])
    assert (reply.status_code, hp(fight.ilse)) == (404, [10])


def test_someone_who_only_watches_gets_no_button(fight, dice):
    give_hp(fight, fight.ilse, 10)
    dice.load(3)
    fight.other.do("send-line", text="1d6")
    assert "Apply…" in card(fight.player, fight.last_roll())
    assert "Apply" not in feed.page(fight.campaign, ONLOOKER).articles[-1]


@pytest.mark.parametrize("how", ["undo-apply", "void"])
def test_a_renamed_counter_is_moved_back_and_not_one_that_took_its_name(fight, fan, how):
    gm, guard = fight.gm, fight.enemies[0]
    press(gm, fan)
    gm.do("edit-counter", guard, counter=key_of(guard), name="Grit")
    gm.do("edit-counter", guard, counter=key_of(guard, "Grit"), name="Vigour")
    gm.do("add-counter", guard, name="HP", maximum=20)
    change(gm, guard, "1")
    assert "Guard HP 10 → 3" in card(gm, fan)
    gm.do(how, fan, marks=marks(gm, fan, "undo-apply"))
    assert [each.value for each in fresh(guard).counters] == [10, 1]
    assert hp(*fight.enemies) == [10, 10, 5]


def test_what_cannot_be_moved_back_stays_applied(fight, fan):
    gm, guard = fight.gm, fight.enemies[0]
    press(gm, fan)
    gm.do("remove-counter", guard, counter=key_of(guard))
    gm.do("add-counter", guard, name="Grit", maximum=10)
    change(gm, guard, "3", "Grit")
    press(gm, fan, "undo-apply")
    assert hp(*fight.enemies) == [3, 10, 5]
    assert "Guard HP 10 → 3" in card(gm, fan)
    said = gm.refused("undo-apply", fan, marks=marks(gm, fan, "undo-apply"))
    assert "Guard’s HP has since been removed" in said
    press(gm, fan)
    assert hp(*fight.enemies) == [3, 10, 0]
    gm.do("edit-counter", guard, counter=key_of(guard, "Grit"), name="HP")
    gm.do("void", fan)
    assert hp(*fight.enemies) == [3, 10, 5]


def test_a_target_who_is_down_says_so(fight):
    change(fight.gm, fight.enemies[0], "0")
    assert "Scout Archer Quill Ilse Marrow Guard (down)" in fight.caster.sees("controls")


def test_a_blank_counter_is_named_and_can_be_applied_to_once_it_has_a_number(fight, fan):
    gm, guard = fight.gm, fight.enemies[0]
    gm.do("remove-counter", guard, counter=key_of(guard))
    gm.do("starting-counters", name="HP", for_all=1)
    press(gm, fan)
    assert hp(*fight.enemies) == [0, 10, 0]
    assert "Guard’s HP has no number yet" in gm.feed()[-1]
    assert "no number" not in fight.player.sees()
    assert "Guard’s HP has no number yet" in gm.refused("apply", fan, marks=marks(gm, fan))
    change(gm, guard, "12")
    press(gm, fan)
    assert hp(*fight.enemies) == [5, 10, 0]
