"""Chat, whispers and notes are formatted. What was said before that stays plain."""

import json

from campaigns import feed
from campaigns.chat import CHAT, Said
from campaigns.who import Who
from tests.transfer.moving import export, imported, sit

LETTER = "Dear *Ilse*,\r\n\r\n- rope\r\n\t- 50 feet\r\n\r\nSee https://a.test/map."


def test_chat_keeps_its_paragraphs_lists_and_links(table):
    table.gm.do("send-line", text=LETTER)
    page = table.player.page().text.replace("\n", "")
    assert "<p>Dear <em>Ilse</em>,</p><ul><li>rope<ul><li>50 feet</li></ul></li></ul>" in page
    assert '<a href="https://a.test/map" target="_blank" rel="noreferrer">' in page
    assert 'data-say="GM: Dear Ilse, rope 50 feet See https://a.test/map."' in page


def test_a_download_keeps_it_inside_its_own_item(table):
    table.gm.do("send-line", text="# Orders\n<b>\n- rope")
    text = table.player.page("history-markdown").getvalue().decode()
    assert "**GM:** **Orders**\n\n  \\<b\\>\n\n  - rope\n" in text


def test_chat_may_have_4000_characters(table):
    table.player.do("send-line", text="word\n" * 799 + "words")
    assert "at most 4000" in table.player.refused("send-line", text="a" * 4001)


def test_a_whisper_stays_one_however_its_lines_fall(table):
    for opening in ("/w Ana ", "/w Ana\n\n", "\n/w\nAna:\n"):
        table.gm.do("send-line", text=f"{opening}**Run**\n\nNow")
        entry = table.last_entry()
        assert (entry.seat, entry.facts["text"]) == (table.player.seat, "**Run**\n\nNow")
    page = table.player.page().text
    assert page.count("<strong>Run</strong>") == 4  # three in the feed, and the first that waits
    assert "Run" not in table.other.sees()


def test_a_hidden_roll_on_two_lines_is_no_chat(table, dice):
    dice.load(7)
    table.gm.do("send-line", text="/sr\n1d20")
    assert table.last_entry().audience == "secret"


def test_old_chat_stays_plain_through_an_export(table):
    feed.append(table.campaign, CHAT, Said(who=Who(name="Ana"), text="*old*"))
    table.player.do("send-line", text="*new*\n" + "a" * 3000)
    file = export(table.campaign)
    assert "formatted" not in json.loads(file)["entries"][-2]["chat"]
    page = sit(imported(file), "Ana").page().text
    assert "<bdi>*old*</bdi>" in page
    assert "<em>new</em><br>" in page


def test_notes_are_formatted(table):
    table.player.do("notes", table.ilse, player_note="Gear:\n- **Rope**")
    assert "<li><strong>Rope</strong></li>" in table.player.page("sheet", table.ilse).text
