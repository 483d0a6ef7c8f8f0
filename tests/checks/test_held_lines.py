import html
import json
import re

import pytest

from tests.checks.taps import latest
from tests.refusals import nothing_changes, refusal

CHAT = "Send as chat"
CHAT_TO_ALL = "Send as chat, to everyone"


def held(person, text, **more):
    """What each button of the refusal posts, by its label."""
    with nothing_changes():
        reply = person.post("send-line", text=text, **more)
    assert reply.status_code == 422
    found = re.findall(r'hx-vals="([^"]*)">(.*?)</button>', reply.content.decode())
    return {html.unescape(label): json.loads(html.unescape(values)) for values, label in found}


def test_a_blind_line_with_words_reaches_nobody_and_then_rolls_blind(table, dice):
    buttons = held(table.player, "1d20+5 steal", character=table.ilse, audience="blind")
    dice.load(12)
    table.player.do("send-line", **buttons["Roll 1d20 + 5 blind"])
    assert latest(table.gm).startswith("Ilse 1d20 + 5 blind steal 12 17")
    assert "steal" not in table.other.sees()


@pytest.mark.parametrize("text", ["d20 hates me", "/shrug", "1d20+", 'd6 "<b>&'])
def test_it_can_be_sent_as_chat_just_as_typed(table, text):
    table.player.do("send-line", **held(table.player, text, character=table.ilse)[CHAT])
    assert latest(table.other) == f"Ilse {text}"


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("1d20+5, stealth", ["1d20 + 5 in public"]),
        ("W20 schleichen", ["1d20 in public"]),
        ("2k6+1", ["2d6 + 1 in public"]),
        ("4d6 drop lowest", ["4d6dl1 in public"]),
        ("/gmr 2d20 keep highest", ["2d20kh1 in private"]),
        ("/r 1d20+3 Dis Pater", ["1d20 + 3 in public", "2d20kl1 + 3 in public"]),
        ("/r 1d20 with advantage", ["2d20kh1 in public", "1d20 in public"]),
        ("1d20+5 stealth, at disadvantage", ["2d20kl1 + 5 in public", "1d20 + 5 in public"]),
        ("/r 1d20 (with adv) # the ogre", ["2d20kh1 in public", "1d20 in public"]),
        ("/r 3#1d20+5", ["1d20 + 5 in public"]),
        ("3#1d20+5", ["1d20 + 5 in public"]),
        ("/r 20", ["1d20 in public"]),
        ("+d20+2", ["2d20kh1 + 2 in public", "1d20 + 2 in public"]),
        ("/r -d20", ["2d20kl1 in public", "1d20 in public"]),
        ("[[1d6]]", ["1d6 in public"]),
        ("floor(8d6/2)", ["8d6 / 2 in public"]),
        ("{1d20,1d20}kh1", ["2d20kh1 in public"]),
        ("!sr 1d20 # ambush", ["1d20 in secret"]),
        ("・ｓｒ 1d20", ["1d20 in secret"]),
        ("\\br 1d20 steal", ["1d20 blind"]),
        ("gmr 1d20", ["1d20 in private"]),
        ("roll 1d20", ["1d20 in public"]),
        ("!1d20", ["1d20 in public"]),
        ("/1d20", ["1d20 in public"]),
        ("/rol 4d6 drop lowest", ["4d6dl1 in public"]),
        ("!check stealth 1d20", []),
        ("2d6 fire + 3", []),
        ("/r 3d6 e", []),
    ],
)
def test_each_button_rolls_what_it_names(table, dice, text, rolls):
    buttons = held(table.gm, text)
    chat = CHAT if all(roll.endswith("in public") for roll in rolls) else CHAT_TO_ALL
    assert list(buttons) == [*(f"Roll {roll}" for roll in rolls), chat]
    dice.always(3)
    for roll in rolls:
        table.gm.do("send-line", **buttons[f"Roll {roll}"])
        entry = table.last_entry()
        assert roll.startswith(entry.record["formula"] + " ")
        assert roll.endswith(entry.audience)


@pytest.mark.parametrize("command", ["/gmr", "/br", "/sr"])
def test_a_hidden_line_is_told_that_chat_reaches_everyone(table, command):
    assert list(held(table.gm, f"{command} the key is under the mat")) == [CHAT_TO_ALL]


def test_the_refusal_names_the_fault_in_the_formula(table):
    assert "Type 4d6dl1" in refusal(table.player, "send-line", text="4d6 drop lowest")
    assert "no dice" in refusal(table.player, "send-line", text="/r 3#1d20+5")


def test_a_full_width_secret_roll_is_secret(table, dice):
    dice.load(9)
    table.gm.do("send-line", text="／ｓｒ 1d20 # ambush")
    assert table.last_entry().audience == "secret"
