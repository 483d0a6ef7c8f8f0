"""A change costs a row, and only the pages whose roll forms it alters ask for them again."""

import pytest

from campaigns.panels import Board
from tests.characters.counting import change
from tests.checks.moves.fights import give_hp
from tests.secrets.tabs import ROW, Tab, panels_in, push_to
from tests.turns import fights
from web import drawing

pytestmark = pytest.mark.django_db


@pytest.fixture
def tabs(table):
    table.guard = table.npc("Guard", (10,) * 6)
    for character in (table.ilse, table.guard):
        give_hp(table, character, 10)
    tabs = [Tab(person) for person in (table.gm, table.player, table.other)]
    push_to(tabs)
    return tabs


def hurt(table, character, amount=3):
    change(table.gm, character, f"-{amount}")


def rows_in(frames):
    return [row_id for frame in frames for row_id, _ in ROW.findall(frame)]


def asked_again(tabs):
    """For each player, whether their page would fetch its roll forms."""
    return ["roller-stamp" in panels_in("".join(frames)) for frames in push_to(tabs)[1:]]


def test_only_a_roll_that_changes_a_habit_has_its_rollers_form_fetched(table, tabs, dice):
    dice.always(9)
    for ability, is_new in (("Agility", True), ("Agility", False), ("Strength", True)):
        attack = {"pick": "action:attack", "ability": ability, "target": table.guard.key}
        table.player.do("roll", table.ilse, **attack)
        assert asked_again(tabs) == [is_new, False]


def test_a_change_to_an_enemys_secrets_sends_players_nothing(table, tabs):
    hurt(table, table.guard)
    assert push_to(tabs)[1:] == [[], []]


def test_one_characters_change_sends_one_row(table, tabs):
    hurt(table, table.ilse)
    assert [rows_in(frames) for frames in push_to(tabs)] == [[f"party-{table.ilse.key}"]] * 3
    assert all(tab.panels == panels_in(tab.load()) for tab in tabs)


def test_the_other_rows_are_not_drawn(table, tabs, monkeypatch):
    drawn, draw = [], drawing.draw

    def noting(template, context):
        drawn.append(context.get("npc") or context.get("character"))
        return draw(template, context)

    hurt(table, table.guard)
    monkeypatch.setattr(drawing, "draw", noting)
    push_to(tabs)
    assert {each.name for each in drawn if each} == {"Guard"}


def test_a_row_refuses_what_could_lead_past_its_own_values(table):
    board = Board(table.campaign)
    for thing in (table.ilse, [{"target": table.ilse}], board):
        with pytest.raises(drawing.NotPlain):
            board.row("characters/panels/npc_row.html", npc=thing)


def test_a_turn_sends_the_two_rows_that_it_passes_between(table, tabs):
    fights.start(table, table.ilse, table.guard, table.npc("Scout"))
    push_to(tabs)
    fights.step(table)
    assert rows_in(push_to(tabs)[2]) == [f"party-{table.ilse.key}", f"npc-{table.guard.key}"]


def test_one_who_comes_or_goes_costs_at_most_their_row(table, tabs):
    scout = table.npc("Scout")
    table.campaign.mark_changed()
    assert [rows_in(frames) for frames in push_to(tabs)] == [[f"npc-{scout.key}"]] * 3
    table.gm.do("off-stage", table.guard)
    assert [rows_in(frames) for frames in push_to(tabs)[1:]] == [[], []]
    assert all(tab.panels == panels_in(tab.load()) for tab in tabs)


def test_nobody_asks_again_after_a_characters_counter_moves(table, tabs):
    hurt(table, table.ilse)
    assert asked_again(tabs) == [False, False]


def test_only_its_player_asks_again_after_a_character_gets_a_first_counter(table, tabs):
    give_hp(table, table.marrow, 10)
    table.campaign.mark_changed()
    assert asked_again(tabs) == [False, True]


def test_a_condition_outdates_only_the_forms_of_its_bearer_and_of_those_aimed_at_them(
    table, tabs, dice
):
    table.gm.do("add-condition", table.marrow, name="Shaken", modifier=-2)
    assert asked_again(tabs) == [False, True]
    dice.always(10)
    table.player.do("roll", table.ilse, pick="action:attack", ability="Agility", target=table.guard)
    push_to(tabs)
    table.gm.do("add-condition", table.guard, name="Prone", modifier=2, against="on")
    assert asked_again(tabs) == [True, False]


def test_nobody_asks_again_after_an_enemy_is_hurt_but_all_do_when_it_falls(table, tabs):
    hurt(table, table.guard)
    assert asked_again(tabs) == [False, False]
    hurt(table, table.guard, 7)
    assert asked_again(tabs) == [True, True]


def test_next_sends_only_the_two_rows_that_changed_also_into_a_new_round(table, tabs):
    fights.start(table, *(table.npc(f"Wolf {n}") for n in range(1, 21)))
    wolves = fights.fight(table).fighters
    table.gm.do("jump-to-turn", wolves[18])
    push_to(tabs)
    for changed in ((18, 19), (0, 19)):
        fights.step(table)
        for frames in push_to(tabs):
            assert rows_in(frames) == [wolves[at].row_id for at in changed]
            assert "order" not in panels_in("".join(frames))
