"""The GM's hand in a recap."""

import pytest

from campaigns import feed
from campaigns.who import Who
from characters.falls import FALLS, Falls
from handouts.actions import show_to_everyone, take_back
from history.recap.markdown import recap_markdown
from history.recap.sessions import all_sessions
from tests.checks.taps import call
from tests.history.play import roll, say, sentences
from tests.scenes.stage import prepare
from tests.transfer.moving import export, imported


@pytest.fixture(autouse=True)
def _middling_dice(dice):
    dice.always(9)


def recap(campaign):
    return recap_markdown(campaign, all_sessions(campaign)[-1].key)


def test_a_summary_heads_the_recap_and_stays_text(table):
    entry = say(table.player, "Hello")
    table.gm.do("name-session", entry, summary="They *paid*. <script>")
    assert "They <em>paid</em>. &lt;script&gt;" in table.other.page("session", entry).text
    assert recap(table.campaign).index("They *paid*") < recap(table.campaign).index("Hello")


def test_any_public_entry_is_kept_or_hidden_until_the_gm_takes_that_back(table):
    clue, chat = roll(table, table.player, table.ilse, "Investigation"), say(table.other, "Pizza?")
    table.gm.do("choose-for-recap", clue, is_kept="true")
    table.gm.do("choose-for-recap", chat, is_kept="false")
    page = table.player.page("session", clue)
    assert sentences(page) == ["Ilse, Investigation: 9, failure."]
    assert "Pizza" not in page.text + recap(table.campaign)
    assert "Pizza? Hidden" in table.gm.sees("name-session", clue)
    for entry in (clue, chat):
        table.gm.do("choose-for-recap", entry, is_kept="")
    assert sentences(table.player.page("session", clue)) == ["Ben: Pizza?"]


def test_a_private_roll_cannot_be_kept(table):
    private = roll(table, table.player, table.ilse, audience="private")
    assert table.gm.post("choose-for-recap", private, is_kept="true").status_code == 404


def test_called_rolls_and_the_gm_s_choices_are_told_the_same_after_a_move(table):
    [called] = call(table, "Wisdom", table.ilse)
    table.player.do("answer-call", called)
    table.gm.do("end-call", called.call)
    chat = say(table.other, "Pizza?")
    table.gm.do("choose-for-recap", chat, is_kept="false")
    table.gm.do("name-session", chat, summary="A short one.")
    assert "Wisdom" in recap(table.campaign)
    file = export(table.campaign)
    copy = imported(file)
    assert (export(copy), recap(copy)) == (file, recap(table.campaign))


@pytest.mark.parametrize("change", ["untitled", "ended", "hidden"])
def test_what_follows_a_change_of_scene_is_not_under_the_last_title(table, change):
    bridge = prepare(table, "One", title="The bridge")
    table.gm.do("start-scene", bridge)
    say(table.player, "Before")
    if change == "ended":
        table.gm.do("end-scene", bridge)
    else:
        table.gm.do("start-scene", prepare(table, "Two", title="The ford" * (change == "hidden")))
    if change == "hidden":
        table.gm.do("choose-for-recap", table.last_entry(), is_kept="false")
    say(table.player, "After")
    _, first, second = recap(table.campaign).split("\n## ")
    assert (first.split("\n")[0], second.split("\n")[0]) == ("The bridge", "A new scene")
    assert "After" in second


def test_a_called_roll_that_was_voided_stays_folded_after_a_move(table):
    [called] = call(table, "Wisdom", table.ilse)
    table.player.do("answer-call", called)
    table.gm.do("void", table.last_roll())
    assert "Wisdom" not in recap(table.campaign)
    assert recap(imported(export(table.campaign))) == recap(table.campaign)


def test_a_hidden_entry_leaves_the_totals_too(table):
    say(table.player, "Hello")
    fall = feed.append(table.campaign, FALLS, Falls(down=(Who.of(table.captain),)))
    assert "**Went down:** Toll Captain" in recap(table.campaign)
    table.gm.do("choose-for-recap", fall, is_kept="false")
    assert "Toll Captain" not in recap(table.campaign)


def test_a_stale_page_cannot_keep_a_handout_that_was_taken_back(table):
    say(table.player, "Hello")
    handout = table.campaign.handouts.create(title="The letter")
    show_to_everyone(table.gm.seat, handout.key)
    shown = table.last_entry()
    take_back(table.gm.seat, handout.key)
    assert "taken back" in table.gm.refused("choose-for-recap", shown, is_kept="true")
