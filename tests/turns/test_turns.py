import pytest

from characters import conditions
from rules.conditions import Condition, Edge
from tests.checks.taps import preview
from tests.turns.fights import fell, fight, fresh, names, now, panel, start, step


def borne(character):
    return [(each.name, each.turns) for each in fresh(character).conditions]


def test_everyone_sees_whose_turn_it_is_and_one_is_asked(either):
    start(either, either.ilse, either.captain, either.marrow)
    assert panel(either.player, "turn") == "Round 1 Your turn End turn"
    assert panel(either.player, "waiting") == "1 waiting"
    assert panel(either.other, "turn") == "Round 1 Ilse then Toll Captain, you"
    assert panel(either.other, "waiting") == ""
    step(either, person=either.player)
    assert panel(either.player, "waiting") == ""
    assert "Back Next" in panel(either.gm, "turn")


def test_end_turn_racing_next_moves_once(fighting):
    step(fighting)
    mark = fight(fighting).mark
    fighting.other.do("next-turn", turn=mark)
    for name in ("next-turn", "previous-turn"):
        assert "It is now Toll Captain’s" in fighting.gm.refused(name, turn=mark)
    assert now(fighting) == "Toll Captain 1"


def test_a_tap_from_the_last_round_moves_nothing(fighting):
    mark = fight(fighting).mark
    for _ in range(3):
        step(fighting)
    assert "already moved" in fighting.player.refused("next-turn", turn=mark)
    assert now(fighting) == "Ilse 2"


def test_a_player_ends_only_their_own_turn_but_may_roll_in_any(fighting, dice):
    assert "not your turn" in fighting.other.refused("next-turn", turn=fight(fighting).mark)
    dice.load(10)
    fighting.other.do("roll", fighting.marrow, pick="ability:Agility")


def test_an_npc_who_is_down_is_skipped_both_ways_and_a_party_member_is_not(fighting):
    for _ in range(3):
        step(fighting)
    fell(fighting.captain)
    fell(fighting.marrow)
    step(fighting, "previous-turn")
    assert now(fighting) == "Marrow 1"
    step(fighting)
    assert now(fighting) == "Ilse 2"


def test_with_every_npc_down_and_no_one_else_next_says_so(table):
    start(table, table.captain)
    fell(table.captain)
    assert "Nobody can take a turn" in table.gm.refused("next-turn", turn=fight(table).mark)


def test_back_stops_at_the_first_turn(fighting):
    assert "no earlier turn" in fighting.gm.refused("previous-turn", turn=fight(fighting).mark)


def test_a_condition_lasts_through_the_next_turn_and_back_returns_it(fighting):
    step(fighting)
    conditions.give(fighting.marrow, Condition("Shaken", turns=1))
    for _ in range(3):
        step(fighting)
    assert (now(fighting), borne(fighting.marrow)) == ("Marrow 2", [("Shaken", 1)])
    step(fighting)
    assert borne(fighting.marrow) == []
    step(fighting, "previous-turn")
    assert (now(fighting), borne(fighting.marrow)) == ("Marrow 2", [("Shaken", 1)])
    step(fighting)
    assert borne(fighting.marrow) == []


def test_a_turn_cut_short_by_a_jump_does_not_count(fighting):
    conditions.give(fighting.marrow, Condition("Shaken", turns=1))
    step(fighting)
    fighting.gm.do("jump-to-turn", fighting.ilse, in_round=1)
    assert (now(fighting), borne(fighting.marrow)) == ("Ilse 1", [("Shaken", 1)])
    step(fighting, "previous-turn")
    step(fighting)
    assert (now(fighting), borne(fighting.marrow)) == ("Toll Captain 1", [])


def test_ending_the_fight_ends_only_what_counts_turns(fighting):
    conditions.give(fighting.ilse, Condition("Shaken", turns=3))
    conditions.give(fighting.ilse, Condition("Cursed"))
    fell(fighting.captain)
    mark = fight(fighting).mark
    fighting.gm.do("end-fight")
    assert borne(fighting.ilse) == [("Cursed", 0)]
    assert fresh(fighting.captain).is_down
    assert panel(fighting.player, "turn") == ""
    assert "fight is over" in fighting.player.refused("next-turn", turn=mark)


def test_taking_out_the_last_on_their_turn_starts_the_next_round(fighting):
    fighting.gm.do("jump-to-turn", fighting.captain)
    fighting.gm.do("remove-from-order", fighting.captain)
    assert now(fighting) == "Ilse 2"
    assert "no longer in the order" in fighting.gm.refused("jump-to-turn", fighting.captain)


def test_a_newcomer_is_added_once(fighting):
    guard = fighting.npc("Guard")
    assert "Not in the order Guard" in panel(fighting.gm, "order")
    fighting.gm.do("add-to-order", guard, before=fighting.ilse)
    assert "already in the order" in fighting.gm.refused("add-to-order", guard)
    assert names(fighting) == ["Guard", "Ilse", "Marrow", "Toll Captain"]


def test_a_character_who_is_removed_loses_the_place_and_the_turn(fighting):
    fighting.player.do("remove-character", fighting.ilse)
    assert (now(fighting), names(fighting)) == ("Marrow 1", ["Marrow", "Toll Captain"])


def test_an_npc_who_goes_off_stage_keeps_the_place_but_not_the_turn(fighting):
    fighting.gm.do("jump-to-turn", fighting.captain)
    fighting.gm.do("off-stage", fighting.captain)
    assert now(fighting) == "Ilse 2"
    assert "Toll Captain ⋯ off stage" in panel(fighting.gm, "order")
    assert "Captain" not in panel(fighting.player, "order") + panel(fighting.player, "turn")
    assert "Bring them on first" in fighting.gm.refused("jump-to-turn", fighting.captain)


def test_when_the_only_fighter_goes_off_stage_it_is_nobodys_turn(table):
    start(table, table.captain)
    table.gm.do("off-stage", table.captain)
    assert panel(table.player, "turn") == "Round 1 Nobody’s turn"
    table.gm.do("on-stage", table.captain)
    step(table)
    assert now(table) == "Toll Captain 2"


def test_a_name_stays_text_in_the_strip_the_order_the_tool_and_the_card(table, dice):
    npc = table.npc("<script>x</script>", (12,) * 6)
    dice.load(1, 6)
    start(table, table.ilse, npc, by="formula", formula="1d6")
    for page in (table.player.page(), table.gm.page(), table.gm.get("turn-order")):
        assert b"&lt;script&gt;x" in page.content
        assert b"<script>x" not in page.content


@pytest.mark.parametrize("is_down", [True, False], ids=["down", "off stage"])
def test_a_skipped_turn_counts_for_conditions_and_back_returns_it(fighting, is_down):
    captain = fighting.captain
    conditions.give(captain, Condition("Burning", turns=2))
    fell(captain) if is_down else fighting.gm.do("off-stage", captain)
    for _ in range(2):
        step(fighting)
    assert (now(fighting), borne(captain)) == ("Ilse 2", [("Burning", 1)])
    for _ in range(2):
        step(fighting)
    assert (now(fighting), borne(captain)) == ("Ilse 3", [])
    for _ in range(3):
        step(fighting, "previous-turn")
    assert (now(fighting), fresh(captain).conditions) == (
        "Marrow 1",
        (Condition("Burning", turns=2),),
    )


def test_back_returns_a_skipped_turn_though_whoever_came_next_has_left(table):
    start(table, table.ilse, table.captain, table.marrow)
    conditions.give(table.captain, Condition("Burning", turns=1))
    fell(table.captain)
    step(table)
    table.gm.do("remove-from-order", table.marrow)
    assert (now(table), borne(table.captain)) == ("Ilse 2", [])
    step(table, "previous-turn")
    assert (now(table), borne(table.captain)) == ("Ilse 1", [("Burning", 1)])


def test_a_jump_to_an_earlier_place_asks_whether_it_starts_a_round(fighting):
    gm = fighting.gm
    assert "new round?" not in gm.sees("turn-order")
    gm.do("jump-to-turn", fighting.captain)
    assert "Ilse start a new round? Start round 2 Stay in round 1" in gm.sees("turn-order")
    assert "Tap Jump again" in gm.refused("jump-to-turn", fighting.ilse)
    gm.do("jump-to-turn", fighting.ilse, in_round=2)
    assert now(fighting) == "Ilse 2"
    step(fighting)
    assert "already moved" in gm.refused("jump-to-turn", fighting.ilse, in_round=1)
    for _ in range(2):
        step(fighting, "previous-turn")
    assert now(fighting) == "Toll Captain 1"


def test_advantage_from_a_condition_is_named_on_the_card_and_before_a_contest(table, dice):
    for character, name in ((table.ilse, "Hasted"), (table.captain, "Alert")):
        conditions.give(character, Condition(name, edge=Edge.ADVANTAGE))
    terms = {"target": table.captain, "contest": "on"}
    assert "advantage: Hasted" in preview(table, table.player, table.ilse, "Strength", **terms)
    dice.load(3, 15, 4, 9)
    start(table, table.ilse, table.captain, by="ability:Agility")
    assert "Ilse advantage: Hasted" in table.player.feed()[-1]
    assert "advantage: Alert" in table.gm.feed()[-1]
    assert "Alert" not in table.player.feed()[-1]
