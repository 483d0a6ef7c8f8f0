import re
from pathlib import Path

import pytest

from tests.checks.taps import latest
from tests.refusals import errors, refusal, status

MANUAL = Path(__file__).parents[2] / "docs" / "dice.md"


def send(table, text):
    table.player.do("send-line", text=text, character=table.ilse)
    return table.last_entry()


@pytest.mark.parametrize(
    ("text", "audience"),
    [
        ("2d6+3", "public"),
        ("  2D6 + 3 # fire ", "public"),
        ("/r 2d6+3 fire", "public"),
        ("/ROLL 2d6+3", "public"),
        ("!r 2d6+3", "public"),
        ("/r2d6+3", "public"),
        ("/rd6+d6+3", "public"),
        ("/gmr 2d6+3", "private"),
        ("/gmroll\t2d6+3", "private"),
        ("/br 2d6+3", "blind"),
        ("／ｂｒ　２ｄ６＋３ ＃ ambush", "blind"),
        ("2w6➕3.", "public"),
        ("/gmr 2к6+3", "private"),
    ],
)
def test_a_formula_or_a_command_rolls(table, dice, text, audience):
    dice.load(2, 5)
    assert send(table, text).audience == audience
    assert re.search(r" 2 (1d6 )?5 10 ", latest(table.gm))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "d20s are great",
            "2+2",
            "!!!",
            "!wow",
            "!red dragon",
            "and/or",
            "<b>李🎲</b>",
            "3d glasses",
        ],
        *["roll 2d6 for damage", "r u there?", "...right", "$5", "T2 armour", "I need a d20", ":)"],
    ],
)
def test_anything_else_is_chat(table, text):
    send(table, text)
    assert latest(table.other) == f"Ilse {text}"


def test_every_line_in_the_manual_rolls(table, dice):
    section = MANUAL.read_text(encoding="utf-8").split("## Rolling from the line")[1]
    rows = [row for row in section.split("\n## ")[0].splitlines() if row.startswith("| `")]
    assert rows
    dice.always(3)
    for row in rows:
        _, typed, meaning, _ = row.split("|")
        audience = next((a for a in ("private", "blind", "secret") if a in meaning), "public")
        for text in re.findall("`(.+?)`", typed):
            table.gm.do("send-line", text=text)
            assert (table.last_entry().kind, table.last_entry().audience) == ("dice", audience)


@pytest.mark.parametrize(
    ("text", "position"),
    [("1d20+", 5), ("/r 1d20 5", 8), ("/gmr 1d10r1", 9), ("/r", 2), ("/shrug", 0), ("/rol d6", 0)],
)
def test_a_broken_formula_or_unknown_command_is_refused_at_its_place(table, text, position):
    assert list(errors(table.player, "send-line", text=text)) == ["text"]
    reply = table.player.post("send-line", text=text)
    assert f'data-position="{position}"' in reply.content.decode()


@pytest.mark.parametrize("text", ["", " \u200b ", "x" * 4001, "/sr d20"], ids=len)
def test_an_empty_long_or_secret_line_is_refused(table, text):
    assert list(errors(table.player, "send-line", text=text)) == ["text"]


def test_an_endless_formula_is_refused_before_any_die(table, dice):
    for text in ("d1!", "100000000d20"):
        refusal(table.player, "send-line", text=text)
    dice.load(1)
    send(table, "1d1")
    assert latest(table.other) == "Ilse 1d1 1 1"


def test_advantage_doubles_only_the_d20(table, dice):
    dice.load(7, 15, 3)
    faces = send(table, "1d20+1d4 adv").facts["results"][0]["dice"]
    assert [(face["sides"], face.get("kept", True)) for face in faces] == [
        (20, False),
        (20, True),
        (4, True),
    ]
    assert latest(table.other).endswith(" 18")


def test_no_part_of_a_formula_is_ignored(table, dice):
    dice.load(3, 7)
    send(table, "2d20khmin10")
    assert latest(table.other).endswith(" 10")


def test_fate_dice_show_their_signs(roll_under, dice):
    dice.load(1, 2, 3, 3)
    send(roll_under, "4dF")
    assert latest(roll_under.other) == "Ilse 4dF − 0 + + 1"


@pytest.mark.parametrize(("formula", "shown"), [("2dFmi0", "0 + 1"), ("2d3mi2", "1→2 3 5")])
def test_a_raised_die_shows_what_it_counts_as(roll_under, dice, formula, shown):
    dice.load(1, 3)
    send(roll_under, formula)
    assert latest(roll_under.other) == f"Ilse {formula} {shown}"


def test_a_member_with_no_character_uses_their_own_name(table):
    table.join("Cy").do("send-line", text="Sorry I’m late")
    assert latest(table.gm) == "Cy Sorry I’m late"


def test_nobody_speaks_as_another_players_character(table):
    for person in (table.other, table.gm):
        assert status(person, "send-line", text="I confess", character=table.ilse) == 403


def test_a_line_sent_twice_is_posted_once(table):
    table.player.do("send-line", text="Hello", token="once")
    assert status(table.player, "send-line", text="Hello", token="once") == 204


@pytest.mark.parametrize(
    ("text", "audience"),
    [("1d6", "blind"), ("/r 1d6", "blind"), ("/gmr 1d6", "private"), ("Hello", "public")],
)
def test_typed_dice_take_the_roll_forms_privacy_and_chat_does_not(table, dice, text, audience):
    dice.always(4)
    table.player.do("send-line", text=text, character=table.ilse, audience="blind")
    assert table.last_entry().audience == audience
