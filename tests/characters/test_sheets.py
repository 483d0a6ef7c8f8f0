import pytest

from tests.characters.sheets import D20, ROLL_UNDER, as_opened, keys, make, not_saved, save
from tests.checks.taps import latest, roll
from tests.refusals import nothing_changes, refusal, status
from tests.tables import text_of


def test_a_player_makes_a_d20_character_with_six_sd(table):
    cy = table.join("Cy")
    lore = keys(table, "Lore")
    made = make(cy, name=" Ælin  李🎲 ", sd_max=99, proficient="Wisdom", disciplines=lore, **D20)
    assert (made.name, made.seat, made.sd, made.sd_max) == ("Ælin 李🎲", cy.seat, 6, 6)
    assert (made.level, made.proficient, list(made.training)) == (1, ["Wisdom"], lore)
    assert made.colour not in (table.ilse.colour, table.marrow.colour)
    assert latest(table.other).startswith("Cy brought a new character: Ælin 李🎲 (Str ")


def test_a_player_makes_a_3d6_character_with_ranks(roll_under):
    [riding] = keys(roll_under, "Riding")
    made = make(roll_under.player, name="Wren", **ROLL_UNDER, **{f"ranks-{riding}": " 3 "})
    assert (made.training, made.sd_max) == ({riding: 3}, 0)


def test_a_d20_sheet_derives_its_figures_as_you_type(table):
    typed = {"agility": 17, "strength": "1x", "level": 5, "proficient": "Agility"}
    with nothing_changes():
        reply = table.player.get("new-character", disciplines=keys(table, "Stealth"), **typed)
    shown = text_of(reply)
    assert "Proficient abilities · 1 left to choose" in shown
    assert "Disciplines · 2 left to choose" in shown
    assert "+3 to rolls" in shown
    assert "Stealth +7" in shown
    assert "Negotiation (Persuasion)" in shown


def test_a_3d6_sheet_derives_check_scores_and_targets(roll_under):
    [disguise] = keys(roll_under, "Disguise")
    typed = {"charisma": 13, "strength": 25, f"ranks-{disguise}": 2}
    shown = text_of(roll_under.player.get("new-character", **typed))
    assert "check score 13" in shown
    assert "check score 17" in shown
    assert "Disguise −1 · target 14" in shown


def test_the_table_sees_a_change_and_old_rolls_stay(table, dice):
    dice.load(16)
    roll(table, table.player, table.ilse, "Agility")
    old_roll = latest(table.other)
    save(table.player, table.ilse, name="Ilsa", agility=8)
    assert table.other.feed()[-2:] == [
        old_roll,
        "Ana changed Ilse’s sheet: now called Ilsa; Agility 13 → 8.",
    ]


def test_the_table_sees_ranks_change(roll_under):
    [disguise] = keys(roll_under, "Disguise")
    save(roll_under.player, roll_under.ilse, **{f"ranks-{disguise}": ""})
    assert latest(roll_under.other) == "Ana changed Ilse’s sheet: Disguise ranks 2 → 0."


def test_saving_with_no_change_says_nothing(table):
    before = table.gm.feed()
    save(table.player, table.ilse)
    assert table.gm.feed() == before


@pytest.mark.parametrize(
    ("system", "field", "typed"),
    [
        ("d20", "name", "  "),
        ("d20", "name", "MARROW"),
        ("d20", "name", "x" * 61),
        ("d20", "agility", ""),
        ("d20", "agility", "41"),
        ("d20", "level", "0"),
        ("d20", "proficient", "Charisma"),
        ("d20", "disciplines", "gone"),
        ("roll_under", "charisma", "26"),
        ("roll_under", "strength", "18/00"),
    ],
)
def test_bad_input_names_its_field_and_keeps_what_was_typed(db, ready_tables, system, field, typed):
    table = ready_tables[system].restore()
    form = not_saved(table.player, table.ilse, wisdom="17", **{field: typed})
    assert list(form.errors) == [field]
    assert 'value="17"' in str(form["wisdom"])


def test_two_people_with_one_sheet_open_both_keep_their_changes(table):
    opened = as_opened(table.ilse)
    save(table.gm, table.ilse, strength=3, agility=8, disciplines=keys(table, "Deception", "Lore"))
    mine = {"wisdom": 18, "agility": 9, "disciplines": keys(table, "Stealth", "Negotiation")}
    saved = save(table.player, table.ilse, **opened | mine)
    assert [saved.scores[name] for name in ("Strength", "Agility", "Wisdom")] == [3, 9, 18]
    assert set(saved.training) == set(keys(table, "Lore", "Stealth"))


def test_a_sheet_opened_before_a_level_up_does_not_take_the_level_back(table):
    opened = as_opened(table.ilse)
    table.gm.do("raise-level", characters=table.ilse, by=4)
    assert save(table.gm, table.ilse, **opened | {"wisdom": 18}).level == 5


def test_two_people_each_keep_the_proficient_ability_that_they_changed(table):
    opened = as_opened(table.ilse)
    save(table.player, table.ilse, proficient=["Agility", "Influence"])
    saved = save(
        table.gm, table.ilse, **opened | {"proficient": [*opened["proficient"], "Strength"]}
    )
    assert set(saved.proficient) == {"Strength", "Agility", "Influence"}


def test_a_choice_that_another_s_change_leaves_no_room_for_says_so(table):
    save(table.gm, table.ilse, disciplines=keys(table, "Deception"))
    opened = as_opened(table.ilse) | {"disciplines": keys(table, "Deception", "Stealth")}
    save(table.gm, table.ilse, disciplines=keys(table, "Deception", "Lore"))
    form = not_saved(table.player, table.ilse, **opened)
    assert "allows 2 disciplines" in form.errors["disciplines"][0]
    assert "Someone else" in form.non_field_errors()[0]


def test_a_damaged_sheet_form_is_refused(table):
    form = as_opened(table.ilse) | {"shown": "[1]"}
    assert "damaged" in refusal(table.player, "edit-sheet", table.ilse, **form)


def test_the_party_reads_a_sheet_but_only_its_player_writes_it(table):
    assert "Edit" not in table.other.sees("sheet", table.ilse)
    assert table.other.page("edit-sheet", table.ilse).status_code == 403
    assert (
        status(table.other, "edit-sheet", table.ilse, **as_opened(table.ilse) | {"wisdom": 3})
        == 403
    )


def test_only_the_gm_sets_the_maximum(table):
    assert save(table.player, table.ilse, sd_max=20).sd_max == 6
    save(table.gm, table.ilse, sd_max=8)
    assert latest(table.other) == "The GM changed Ilse’s sheet: SD maximum 6 → 8."


def test_a_player_runs_only_so_many_characters(table, monkeypatch):
    monkeypatch.setattr("campaigns.limits.CHARACTERS_A_PLAYER", 1)
    with nothing_changes():
        reply = table.player.client.post(table.player.url("new-character"), {"name": "Wren", **D20})
    assert "at most 1" in text_of(reply)


def test_an_npc_is_not_renamed_to_anothers_name(table):
    table.npc("Lurker", off_stage=True)
    form = not_saved(table.gm, table.captain, name="lurker")
    assert form.errors == {"name": ["There is already an NPC called lurker."]}
