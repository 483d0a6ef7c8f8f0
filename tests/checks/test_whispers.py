import html
import json
import re

import pytest

from characters.models import Character
from tests.checks.taps import latest
from tests.refusals import nothing_changes
from tests.tables import text_of
from tests.transfer.moving import export, imported, sit
from web.refusals import Refused


def say(person, text):
    person.do("send-line", text=text)


def waiting(person):
    return person.sees().count("whispers to you")


@pytest.mark.parametrize(
    "line",
    ["/w gm psst", "/W GM: psst", "/whisper the gm, psst", "／ｗ @dm psst", " /w  “gm” psst"],
)
def test_a_players_whisper_reaches_the_gm_alone(table, line):
    before = table.other.feed()
    say(table.player, line)
    assert latest(table.player) == "Ana whispers to the GM psst"
    assert latest(table.gm) == "Ana whispers to the GM psst Answer Ana"
    assert table.other.feed() == before


@pytest.mark.parametrize("name", ["Ana", "ilse", "ANA:", '"Ilse"'])
def test_the_gm_names_a_player_or_their_character(roll_under, name):
    say(roll_under.gm, f"/w {name} 1d20 is no roll here")
    assert latest(roll_under.player) == "The GM whispers to Ana 1d20 is no roll here Answer the GM"
    assert "no roll here" not in roll_under.other.sees()


@pytest.mark.parametrize(
    ("who", "line", "why"),
    [
        ("player", "/w Ben psst", "someone you can whisper to: the GM."),
        ("player", "/w psst", "someone you can whisper to"),
        ("player", "/w", "someone you can whisper to"),
        ("player", "/w gm", "Type what you want to whisper"),
        ("gm", "/w An psst", "Ana (Ilse), Ben (Marrow)"),
        ("gm", "/w Anatole psst", "whole name"),
        ("gm", "/w Toll Captain psst", "whole name"),
        *(
            ("player", slip, "looks like a whisper")
            for slip in ("/wgm psst", "\\w gm 1d6", "!w gm psst", "/ w gm psst", "w gm psst")
        ),
        ("gm", "/msg Ana psst", "looks like a whisper"),
        ("gm", "/reply psst", "looks like a whisper"),
        ("player", "/gm psst", "looks like a whisper"),
        ("player", "/GM, psst", "looks like a whisper"),
    ],
)
def test_what_begins_as_a_whisper_is_never_posted_or_offered_as_chat(table, who, line, why):
    last = table.last_entry()
    for more in ({}, {"as_chat": "on"}):
        refusal = getattr(table, who).refused("send-line", text=line, **more)
        assert why in refusal
        assert "Send as chat" not in refusal
    assert table.last_entry() == last


@pytest.mark.parametrize(
    "line", ["w/ the GM's leave", "whisper it", "...what", "!wow", "@Ben hi", "@gmail", "w e i r d"]
)
def test_chat_that_only_resembles_one_is_chat(table, line):
    say(table.player, line)
    assert latest(table.other) == f"Ana {line}"


@pytest.mark.parametrize(
    ("newcomer", "line"), [("Ana Lee", "/w Ana Lee hi"), ("Ilse", "/w Ilse hi")]
)
def test_a_name_that_fits_two_is_refused_until_it_is_quoted(table, newcomer, line):
    joined = table.join(newcomer)
    assert f'/w "{newcomer}" for {newcomer}' in table.gm.refused("send-line", text=line)
    say(table.gm, f'/w "{newcomer}" psst')
    assert "psst" in latest(joined)
    assert "psst" not in table.player.sees()


@pytest.mark.parametrize(
    ("address", "to"), [("marrow,", "Marrow (Ana)"), ('"Ilse"', "Ilse (Ana)"), ("Ana", "Ana")]
)
def test_a_player_of_two_is_told_which_character_hears_it(table, address, to):
    Character.objects.filter(pk=table.marrow.pk).update(seat=table.player.seat, name="Marrow")
    Character.objects.filter(pk=table.ilse.pk).update(name="Ilse")
    say(table.gm, f"/w {address} A cold draught")
    assert f"whispers to {to} A cold draught" in table.player.sees()
    assert (f"To {to.split()[0]}: A cold draught" in table.player.sees()) == (to != "Ana")
    assert f"whispers to {to} A cold" in sit(imported(export(table.campaign)), "Ana").sees()


def test_a_removed_player_cannot_be_whispered_to(table):
    table.gm.do("remove-member", table.player.seat)
    assert "whole name" in table.gm.refused("send-line", text="/w Ana psst")


def test_it_waits_until_seen_and_one_that_came_meanwhile_waits_on(table):
    say(table.gm, "/w Ana one")
    shown = table.last_entry()
    say(table.gm, "/w Ana two")
    assert "1 waiting" in table.player.sees("history")
    table.player.do("whispers-seen", whispers=shown)
    assert "whispers to you Open two Answer" in table.player.sees()
    table.player.do("whispers-seen", whispers=table.last_entry())
    assert "1 waiting" not in table.player.sees("history")


def test_answering_settles_that_players_whispers_only(table):
    say(table.player, "/w gm one")
    say(table.other, "/w gm two")
    assert waiting(table.gm) == 2
    say(table.gm, "/w Ana yes")
    assert "Ben whispers to you" in table.gm.sees()
    assert (waiting(table.gm), waiting(table.player), waiting(table.other)) == (1, 1, 0)


def test_a_gm_who_becomes_a_player_loses_the_whispers_that_waited(table):
    table.gm.do("promote", table.other.seat)
    say(table.player, "/w gm psst")
    assert waiting(table.other) == 1
    table.gm.do("demote", table.other.seat)
    assert "psst" not in table.other.sees()


def test_view_as_shows_a_players_whispers_and_leaves_them_waiting(table):
    say(table.gm, "/w Ana psst")
    assert "psst" in table.gm.sees("view-as", table.player.seat)
    assert "psst" not in table.gm.sees("view-as", table.other.seat)
    assert waiting(table.player) == 1


def test_history_and_downloads_have_it_for_the_two_alone(table):
    say(table.player, "/w gm the *ring*")
    expected = {
        "history": "Ana whispers to the GM the ring",
        "history-csv": '"whisper","private","Ana","Whisper to the GM"',
        "history-markdown": r"*(private)* **Ana whispers to the GM:** the *ring*",
    }
    for name, text in expected.items():
        for person in (table.gm, table.player, table.other):
            reply = person.page(name, q="ring", kind="whisper", secrets="on")
            found = text_of(reply) if name == "history" else reply.getvalue().decode()
            assert (text in found) == (person is not table.other), name
    assert "ring" not in table.gm.page("history-markdown").getvalue().decode()


def test_a_file_cannot_make_a_whisper_public(table):
    say(table.player, "/w gm psst")
    content = json.loads(export(table.campaign))
    del content["entries"][-1]["audience"]
    with pytest.raises(Refused, match="a whisper entry is private"):
        imported(json.dumps(content).encode())


def buttons(person, line):
    """Of the refusal: what each would send, by its label."""
    with nothing_changes():
        reply = person.post("send-line", text=line)
    assert reply.status_code == 422
    found = re.findall(r'hx-vals="([^"]*)">([^<]*)', reply.text)
    return {label: json.loads(html.unescape(values)) for values, label in found}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("/w Ana, Ben you both hear it", "Ben you both hear it"),
        ("/w ilse,marrow: run", "marrow: run"),
        ("/w Ana and Ben you both hear it", "and Ben you both hear it"),
        ("/w Ana & @Ben run", "& @Ben run"),
        ('/w “Ana”, "Ben" run', "Ben"),
    ],
)
def test_a_whisper_to_two_is_refused_and_offered_in_quotes(table, line, said):
    [(label, values)] = buttons(table.gm, line).items()
    assert label == "Whisper it to Ana (Ilse) alone"
    table.gm.do("send-line", **values)
    assert said in latest(table.player)
    assert "whispers" not in table.other.sees()


def test_so_is_a_players_to_the_gm_and_another(table):
    assert list(buttons(table.player, "/w gm, Ben psst")) == ["Whisper it to the GM alone"]


@pytest.mark.parametrize(
    "line",
    ["/w Ana Ben is lying", "/w Ana: Ben is lying", "/w Ana, Benches", "/w Ana, Ilse sees it"],
)
def test_a_whisper_may_speak_of_someone(table, line):
    say(table.gm, line)
    assert "whispers to Ana" in latest(table.player)


@pytest.mark.parametrize(
    ("who", "line"),
    [
        *(("player", f"{to} psst") for to in ("@gm", "@GM,", "＠dm", "wgm", "! w gm", "!tell gm")),
        *(("player", f"whisper to {to} psst") for to in ("gm", "the GM:")),
        *(("gm", f"{to} psst") for to in ("whisper to Ana", "w Ilse", "/wAna")),
    ],
)
def test_what_may_be_a_whisper_is_held_back_and_one_tap_whispers_it(table, who, line):
    person = getattr(table, who)
    (_, whispered), (label, _) = buttons(person, line).items()
    assert label == "Send as chat, to everyone"
    person.do("send-line", **whispered)
    assert table.last_entry().facts["text"] == "psst"
    assert "psst" not in table.other.sees()


@pytest.mark.parametrize("line", ["? tell me", "/wave", "@gm a break?", ". reply soon"])
def test_and_one_tap_sends_it_as_chat(table, line):
    table.player.do("send-line", **buttons(table.player, line)["Send as chat, to everyone"])
    assert latest(table.other) == f"Ana {line}"


@pytest.mark.parametrize("first", ["Dawn breaks.", "/w Ana You wake.", "/r 1d20"])
def test_a_whisper_on_a_later_line_does_not_go_with_the_first(table, first):
    with nothing_changes():
        said = table.gm.refused("send-line", text=f"{first}\r\n /w Ben You are the traitor")
    assert "A later line looks like a whisper" in said


def test_but_chat_may_quote_one(table):
    offered = buttons(table.player, "Type this:\n/w gm hello")
    table.player.do("send-line", **offered["Send as chat, to everyone"])
    assert "/w gm hello" in latest(table.other)


@pytest.mark.parametrize("is_answered", [True, False])
def test_a_card_shows_one_whisper_and_dismisses_only_that(table, is_answered):
    say(table.gm, "/w Ana one")
    say(table.gm, "/w Ana two")
    assert "whispers to you 1 of 2 Open one Answer" in table.player.sees()
    if is_answered:
        say(table.player, "/w gm yes")
    else:
        sent = re.findall(r'name="whispers" value="(\w+)"', table.player.page().text)
        table.player.do("whispers-seen", whispers=sent)
    assert "whispers to you Open two Answer" in table.player.sees()


def test_answer_finds_a_player_who_has_since_been_renamed(table):
    say(table.player, "/w gm psst")
    table.player.do("rename-member", table.player.seat, name="Anna")
    table.other.do("rename-member", table.other.seat, name="Ana")
    page = table.gm.page().text
    [key] = set(re.findall('data-answers="([^"]*)"', page))
    assert f'value="/w Anna " data-key="{key}"' in page
