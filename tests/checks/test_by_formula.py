"""A formula against a goal is a check like any other, in either system."""

import pytest

from campaigns import feed
from campaigns.models import ONLOOKER
from checks.kinds import record_in
from checks.models import CalledRoll
from checks.moves.forms import MoveForm
from checks.moves.move import Move, moves_of
from discord.wording import embed_of
from systems.roll_under.recap import matters
from tests.checks.moves.fights import LONGSWORD, aim, card, give_hp, give_numbers, hp, press
from tests.checks.taps import fresh, house_rules, latest
from tests.refusals import errors, refusal
from tests.tables import sd
from tests.transfer.moving import downloaded, export, imported, load_every_page, sit, upload
from web.refusals import Refused

SAVE = {"pick": "formula", "formula": "1d20 >= @Breath"}


@pytest.fixture
def armed(either):
    give_numbers(either, either.ilse, THAC0=18, Breath=17, AC=6, Morale=7)
    give_numbers(either, either.captain, THAC0=19, AC=4)
    give_hp(either, either.captain, 10)
    either.player.do("new-move", either.ilse, name="Longsword", **LONGSWORD)
    return either


def say(table, text, **more):
    table.player.do("send-line", text=text, character=table.ilse, **more)
    return table.last_roll()


def swing(table, *targets, **more):
    table.player.do("roll", table.ilse, **aim("Longsword", *targets or [table.captain]), **more)
    return table.last_roll()


def seen(table, *targets, name="Longsword"):
    return table.player.sees("preview", table.ilse, **aim(name, *targets))


def test_the_known_hit_and_miss(armed, dice):
    dice.load(13, 5)
    entry = swing(armed)
    assert "18 (THAC0) - 4 (their AC), only you see this needs 14 or more 14 Hit" in card(
        armed.gm, entry
    )
    assert card(armed.other, entry).endswith(
        "13 1d20 + 1 · against their AC 14 Hit 5 1d8 + 1 6 damage"
    )
    press(armed.gm, entry)
    assert hp(armed.captain) == [4]
    armed.gm.do("void", entry)
    assert hp(armed.captain) == [10]
    dice.load(12)
    assert card(armed.other, swing(armed)).endswith("13 Miss")


def test_odds_are_shown_only_against_an_open_sheet(armed, dice):
    orc = armed.npc("Orc")
    give_numbers(armed, orc, AC=-2)
    assert seen(armed, orc) == seen(armed) == "1d20 + 1 · against their AC 1d8 + 1 damage"
    armed.gm.do("open-sheet", orc)
    assert seen(armed, orc).endswith("20 or more 1d8 + 1 damage 10% 1/10")
    dice.load(19, 1)
    assert "needs 20 or more 20 Hit" in card(armed.other, swing(armed, orc))


def test_a_typed_line_reads_the_sheet_in_any_case_and_spelling(armed, dice):
    give_numbers(armed, armed.ilse, **{"Zähigkeit": 3, "Magic bonus": -1})
    dice.load(3, 4)
    entry = say(armed, "2d6 ≤ @morale # the line holds")
    assert "the line holds 3 4 2d6 needs 7 (morale) or less 7 Success" in card(armed.other, entry)
    assert entry.facts["results"][0]["odds"] == [7, 12]
    dice.load(4)
    entry = say(armed, "1d8 + @{MAGIC bonus} + @zahigkeit + @strength")
    assert "1d8 + -1 (MAGIC bonus) + 3 (zahigkeit) + 10 (strength) 4 16" in card(armed.other, entry)


def test_the_known_modifier(table, dice):
    dice.load(4)
    table.other.do("send-line", text="1d8 + @Strength.mod", character=table.marrow)
    assert latest(table.player) == "Marrow 1d8 + 3 (Strength modifier) 4 7"


def test_3d6_has_no_modifiers(roll_under):
    line = {"text": "1d8 + @Strength.mod", "character": roll_under.ilse}
    assert "has no modifier" in refusal(roll_under.player, "send-line", **line)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d20 >= 1d6", "A goal has no dice"),
        ("1d20 + @target.AC", "only be added or subtracted in a goal"),
        ("13x 3d6", "from 1 to 12 times"),
        ("1d20 >= 20 - @target.AC", "Only a move has a target"),
        ("1d20 > 15", "type >= or <="),
        ("1d20 >= @", "name is missing"),
        ("1d20 >= 5 <= 9", "one goal"),
        ("1d20 >= @Poison", "Ilse has no counter, number or score called Poison"),
        ("/r 1d8 + @Magic bonus", "type @{Magic bonus}"),
        ("1d20 >= @Wands", "Wands is still blank"),
        ("1d20 >= 10 / (@AC - 6)", "divides by zero"),
        ("1d20 >= @AC * 999999999", "±1,000,000,000"),
    ],
)
def test_a_bad_line_gets_its_cause_and_rolls_nothing(table, text, cause):
    give_numbers(table, table.ilse, AC=6, Wands="", **{"Magic bonus": 1})
    assert cause in refusal(table.player, "send-line", text=text, character=table.ilse)


def test_someone_with_no_sheet_rolls_against_a_number(table, dice):
    dice.load(15)
    table.gm.do("send-line", text="1d20 >= 15")
    assert latest(table.player).endswith("Check 15 1d20 needs 15 or more 15 Success")
    assert "rolled with none" in refusal(table.gm, "send-line", text="1d20 >= @Breath")


def test_a_member_with_no_sheet_is_not_taken_for_an_npc(table, dice):
    dice.load(15)
    table.player.do("send-line", text="1d20 >= 15")
    page = table.other.get("room").content.decode()
    assert 'class="result success' in page
    assert "by-npc" not in page


def test_repeats_are_one_card(armed, dice):
    dice.load(1, 2, 3, 4, 6, 6, 6, 1)
    entry = say(armed, "2x 4d6kh3")
    assert entry.facts["sentence"] == "Ilse, 2x 4d6kh3: 9, 18."
    assert card(armed.gm, entry).startswith("Ilse 2x 4d6kh3 1 2 3 4 Roll 1 9 6 6 6 1 Roll 2 18")
    assert "Apply" not in card(armed.gm, entry)
    armed.gm.do("void", entry)
    dice.load(17, 16)
    entry = say(armed, "2x 1d20 >= @Breath")
    assert entry.facts["sentence"] == "Ilse, Breath. Roll 1: 17, success; Roll 2: 16, failure."
    dice.always(2)
    assert "Roll 1" not in card(armed.player, say(armed, "/br 2x 1d20 >= 5"))


def test_each_heap_of_a_repeat_is_shown_on_request(table, dice):
    dice.load(*[1] * 41, *[2] * 41)
    entry = say(table, "2x 41d6")
    assert "row=1" in table.other.page().text
    assert table.other.get("roll-dice", entry, row=1).text.count("d6: 2") == 41


def test_several_targets_and_one_that_lacks_the_number(armed, dice):
    ghost = armed.npc("Ghost")
    give_hp(armed, ghost, 9)
    dice.load(2, 19)
    entry = swing(armed, armed.captain, ghost)
    assert entry.facts["sentence"] == "Ilse, Longsword. Toll Captain: 3, miss; Ghost: 20."
    assert "no verdict: the target has no AC" in card(armed.gm, entry)
    assert "no verdict" not in card(armed.player, entry)
    dice.load(3)
    armed.gm.do("correct", entry, version=1, **{"row1-goal": 12, "row1-added": 0})
    press(armed.gm, entry)
    assert hp(armed.captain, ghost) == [10, 5]
    assert "12" not in card(armed.player, entry)


def test_a_correction_keeps_the_dice_and_the_values_of_the_time(armed, dice):
    armed.player.do("new-move", armed.ilse, name="Axe", **LONGSWORD | {"effect": "1d8 + @Morale"})
    dice.load(12)
    armed.player.do("roll", armed.ilse, **aim("Axe", armed.captain))
    entry = armed.last_roll()
    armed.gm.do("remove-counter", armed.ilse, counter=fresh(armed.ilse).counters[-1].key)
    assert 'name="goal" value="14"' in armed.gm.get("correct", entry).text
    assert "already has" in refusal(armed.gm, "correct", entry, version=1, goal=14, added=0)
    dice.load(2)
    armed.gm.do("correct", entry, version=1, goal=14, added=1)
    assert "14 Hit 2 1d8 + 7 (Morale) 9 damage" in card(armed.other, entry)
    assert fresh(entry).facts["results"][0]["odds"] == [9, 20]
    armed.gm.do("reveal-numbers", entry)
    assert "4 (their AC)" in card(armed.other, entry)


def test_an_npcs_formula_shows_only_its_total_and_verdict(armed, dice):
    armed.gm.do("new-move", armed.captain, name="Pike", **LONGSWORD)
    dice.load(12, 3)
    armed.gm.do("roll", armed.captain, **aim("Pike", armed.ilse))
    assert "Pike against Ilse 13 Hits Ilse 4 damage" in card(armed.other, armed.last_roll())
    dice.load(2)
    armed.gm.do("send-line", text="1d20 >= @THAC0", character=armed.captain)
    assert latest(armed.other) == "Toll Captain Check 2 Failure"


def test_conditions_and_naturals_play_no_part(table, dice):
    house_rules(table, "naturals_decide")
    table.gm.do("add-condition", table.ilse, name="Blessed", modifier=5, lasts="check")
    assert fresh(table.ilse).conditions[0].once
    dice.load(20)
    assert card(table.other, say(table, "1d20 >= 21")).endswith("20 Failure")
    assert fresh(table.ilse).conditions


def test_a_name_that_an_effect_lacks_is_refused_and_nothing_is_paid(table):
    bolt = {"pick": "action:spell", "ability": "Wisdom", "sd_cost": 2, "effect": "1d6 + @Power"}
    table.player.do("new-move", table.ilse, name="Bolt", **bolt)
    assert "called Power" in seen(table, table.captain, name="Bolt")
    assert "called Power" in refusal(table.player, "roll", table.ilse, **aim("Bolt", table.captain))
    assert sd(table.ilse) == 6


def test_a_move_that_reads_a_target_needs_one(armed):
    assert errors(armed.player, "roll", armed.ilse, **aim("Longsword")) == {
        "target": "Choose a target."
    }


def test_typed_dice_follow_the_formula(table, dice):
    house_rules(table, "typed_dice")
    table.player.do("new-move", table.ilse, name="Wild", pick="formula", roll="d8! + d4 >= 12")
    for faces, cause in (
        ("8", "takes 1d8 and 1d4"),
        ("8 3", "explodes"),
        ("7 5", "A d4 shows 1 to 4"),
        ("7 3 1", "You typed 3"),
    ):
        assert cause in refusal(table.player, "roll", table.ilse, **aim("Wild"), faces=faces)
    table.player.do("roll", table.ilse, **aim("Wild"), faces="8 2 3")
    assert "typed dice" in latest(table.other)
    assert latest(table.other).endswith("13 Success")


def test_the_gm_calls_for_a_saving_throw(armed, dice):
    keys = [armed.ilse.key, armed.marrow.key]
    assert "Marrow has no" in refusal(armed.gm, "call-roll", characters=keys, **SAVE)
    give_numbers(armed, armed.marrow, Breath=12)
    armed.gm.do("call-roll", characters=keys, dc="x", difficulty="x", **SAVE)
    assert "The GM calls on Ilse: Breath Open 1d20 · 17 (Breath) or more 20%" in armed.player.sees()
    first, second = CalledRoll.objects.all()
    dice.load(12)
    armed.player.do("answer-call", first, modifier=9)
    assert latest(armed.other).endswith("12 Failure")
    armed.gm.do("remove-counter", armed.marrow, counter=fresh(armed.marrow).counters[0].key)
    assert "Marrow has no Breath" in armed.other.sees()
    assert "Marrow has no" in refusal(armed.other, "answer-call", second)
    armed.gm.do("waive-called-roll", second)
    assert "All in. 1 succeeded." in armed.gm.sees()


@pytest.mark.parametrize("formula", ["", "1d20", "2x d20 >= 5", "d20 >= @target.AC", "d20 >= 5 x"])
def test_a_call_is_one_roll_against_its_own_goal(table, formula):
    call = {"pick": "formula", "formula": formula, "characters": [table.ilse.key]}
    assert list(errors(table.gm, "call-roll", **call)) == ["formula"]


def test_a_ready_call_needs_no_party_yet(armed, dice):
    armed.gm.do("make-scene", name="Lair")
    scene = armed.campaign.scenes.get()
    armed.gm.do("new-ready-call", scene, characters=[armed.ilse.key], **SAVE)
    call = scene.ready_calls.get()
    assert call.label == "Breath · 1d20 >= @Breath"
    page = armed.gm.get("change-ready-call", call).text
    assert 'value="formula" selected' in page
    assert 'value="1d20 &gt;= @Breath"' in page
    armed.gm.do("make-ready-call", call)
    assert "calls on Ilse: Breath" in armed.player.sees()


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"roll": ""}, "roll", "missing"),
        ({"roll": "5"}, "roll", "no dice"),
        ({"roll": "2x 1d20"}, "roll", "only in the chat line"),
        ({"roll": "1d20 + @Magic bonus"}, "roll", "in braces"),
        ({"goal": ""}, "goal", "goal is missing"),
        ({"goal": "1d6"}, "goal", "no dice"),
        ({"goal": "@Save breath"}, "goal", "in braces"),
        ({"effect": "1d8 >= 4"}, "effect", "no goal"),
        ({"effect": "2x 1d8"}, "effect", "rolled once"),
    ],
)
def test_the_move_form_names_the_field_and_the_cause(table, typed, field, cause):
    refused = errors(table.player, "new-move", table.ilse, name="Axe", **LONGSWORD | typed)
    assert cause in refused[field]


def test_a_move_opens_again_as_it_was_typed(armed):
    ilse = fresh(armed.ilse)
    assert MoveForm.of(ilse, moves_of(ilse)[0]).initial.items() >= LONGSWORD.items()
    copy = armed.player.get("new-move", ilse, pick=Move(name="Longsword").pick)
    assert 'value="@THAC0 - @target.AC"' in copy.text


def test_the_turn_order_reads_each_sheet_and_takes_no_goal(armed, dice):
    order = {"by": "formula", "characters": [armed.ilse.key, armed.captain.key]}
    assert "no goal" in refusal(armed.gm, "start-fight", formula="d10 >= 5", **order)
    dice.load(1, 2)
    armed.gm.do("start-fight", formula="d10 + @AC", **order)
    assert "Ilse 1 1d10 + 6 (AC) 7 Toll Captain 6" in card(armed.other, armed.last_roll())


def test_all_of_it_moves_to_another_server(armed, dice):
    dice.always(1)
    armed.gm.do("new-move", armed.captain, name="Pike", **LONGSWORD | {"effect": "1d4 + @AC"})
    for line in ("2x 4d6kh3 + @AC", "2x d6ro1 + 4dF <= @Morale"):
        say(armed, line)
    armed.gm.do("send-line", text="d20 >= 5")
    armed.gm.do("roll", armed.captain, **aim("Pike", armed.ilse, armed.marrow))
    armed.gm.do("correct", armed.last_roll(), version=1, goal=1, added=2)
    armed.gm.do("call-roll", characters=[armed.ilse.key], **SAVE)
    armed.player.do("answer-call", CalledRoll.objects.get())
    armed.gm.do("call-roll", characters=[armed.ilse.key], **SAVE)

    file = export(armed.campaign)
    copy = imported(file)
    assert export(copy) == file
    assert sit(copy, "Ben").feed() == armed.other.feed()
    load_every_page(copy)
    for old, new, cause in (
        ('"1d20 >= @Breath"', '"1d20"', "goal"),
        ('"d20 >= 5"', '"2d20 >= 5"', "not those that the formula rolls"),
        ('"1d4 + @AC"', '"1d4 >= 2"', "takes no goal"),
        ('"4d6kh3 + 6 (AC)"', '"4d6kh3 + 7 (AC)"', "come to 10, not 9"),
    ):
        assert old in file.decode()
        with pytest.raises(Refused, match=cause):
            imported(file.decode().replace(old, new).encode())


def test_discord_history_and_statistics_get_the_players_card(armed, dice):
    dice.load(13, 5, 18, 1, 2, 3)
    swing(armed)
    say(armed, "1d20 >= @Breath")
    say(armed, "3x 1d6")
    hit, save, repeats = (
        embed_of(feed.see(armed.campaign, entry, ONLOOKER)).description.splitlines()
        for entry in armed.campaign.entries.filter(record__isnull=False).order_by("pk")
    )
    assert hit[1:3] == ["**14** Hit", "d20: 13 · 1d20 + 1 · against their AC"]
    assert save[1] == "**18** Success"
    assert repeats[-1] == "Roll 3 · **3** · d6: 3"
    sheet = downloaded(armed.other.page("history-csv")).decode()
    assert '"17 (Breath) or more",18,"Success",0.2' in sheet
    assert "THAC0" not in sheet
    assert "from 6 dice" in armed.other.sees("fairness")


def test_a_characters_file_carries_its_move(armed):
    file = upload(downloaded(armed.player.page("export-character", armed.ilse)))
    armed.gm.do("import-character", file=file, name="Twin")
    assert moves_of(armed.campaign.characters.get(name="Twin")) == moves_of(fresh(armed.ilse))


def test_a_3d6_recap_tells_a_surprise_and_takes_no_d20_for_three_sixes(roll_under, dice):
    dice.load(6, 20)
    first, second = (
        record_in(roll_under.campaign, say(roll_under, f"d20 >= {n}")) for n in (5, 20)
    )
    assert [matters(each.card(for_gm=False).result) for each in (first, second)] == [False, True]


@pytest.mark.parametrize("face", [1, 20], ids=["a miss", "a hit"])
def test_an_effect_that_cannot_be_rolled_is_refused_whatever_the_verdict(armed, dice, face):
    probe = LONGSWORD | {"effect": "1 / (@AC - 6)"}
    armed.player.do("new-move", armed.ilse, name="Probe", **probe)
    dice.load(face)
    said = refusal(armed.player, "roll", armed.ilse, **aim("Probe", armed.captain))
    assert said.startswith("The effect of Probe cannot be rolled. This divides by zero.")
