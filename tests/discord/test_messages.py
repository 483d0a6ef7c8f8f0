import re

import pytest

from campaigns import feed
from campaigns.models import ONLOOKER
from checks.cards import Card
from discord import api, wording
from discord.wording import Embed
from tests import tables
from tests.checks.moves.fights import ambush, cast_fire_fan, give_hp, press
from tests.discord.posting import connected, deliver
from tests.secrets.evening import evening
from tests.secrets.moves import rewrite, roll
from tests.turns import fights


def methods(channel):
    return [request.method for request in channel.requests]


def only_embed(channel):
    [embed] = channel.embeds
    return embed.splitlines()


def test_a_check_is_one_tidy_message(table, channel, dice):
    dice.load(17)
    roll(table, table.player, table.ilse, "Agility", note="Over the wall")
    deliver()
    assert only_embed(channel) == [
        "**Ilse** · Agility",
        "**18** Success",
        "d20: 17 · +1 Agility · DC 17",
        "“Over the wall”",
    ]


def test_requests_name_the_version_that_is_running(settings):
    settings.VERSION = "7.1"
    assert api.new_client().headers["User-Agent"] == "DiscordBot (checkroom, 7.1)"


def test_an_npcs_roll_shows_what_players_see(table, channel):
    roll(table, table.gm, table.captain, "Strength")
    deliver()
    assert only_embed(channel) == ["**Toll Captain** · Strength", "**5** Failure"]
    table.gm.do("reveal-numbers", table.last_roll())
    deliver()
    assert "d20: 4" in channel.embeds[0]


def test_several_targets_have_a_line_each_and_applying_sends_nothing(table, channel, dice):
    card = cast_fire_fan(ambush(table), dice)
    deliver()
    assert only_embed(channel) == [
        "**Quill** · Fire fan",
        "+3 Knowledge +2 proficient · against their Agility · strain +1 · 3 SD · Spell attack",
        "Guard · **13** Hit · d20: 8",
        "Scout · **14** Miss · d20: 9",
        "Archer · **17** Hit · d20: 12",
        "**7** damage · d6: 4, 3 · 2d6",
    ]
    press(table.gm, card)
    give_hp(table, table.ilse, 9)
    deliver()
    assert methods(channel) == ["POST"]


def test_the_turn_order_is_a_list(table, channel):
    fights.start(table, table.ilse, table.marrow, table.captain, by="formula", formula="1d6")
    deliver()
    assert only_embed(channel) == [
        "**Turn order, by 1d6**",
        "Ilse · **4**",
        "Marrow · **4**",
        "Toll Captain · **4**",
    ]


def test_a_burst_is_gathered_in_order(table, channel):
    for number in range(23):
        table.player.do("send-line", text=f"1d6 # try {number}")
    deliver()
    assert [len(message["embeds"]) for message in channel.messages.values()] == [10, 10, 3]
    assert re.findall(r"try (\d+)", "".join(channel.embeds)) == [str(n) for n in range(23)]


def test_a_void_or_a_correction_edits_its_message_and_leaves_its_neighbours(table, channel):
    rolls = []
    for ability in ("Strength", "Agility", "Wisdom"):
        roll(table, table.player, table.ilse, ability)
        rolls.append(table.last_roll())
    deliver()
    before = channel.embeds
    table.gm.do("void", rolls[0])
    deliver()
    table.gm.do("correct", rolls[2], version=1, score=11, dc=2)
    deliver()
    voided, untouched, corrected = channel.embeds
    assert voided.startswith("**Voided by the GM**\n~~**Ilse**")
    assert untouched == before[1]
    assert "Success" in corrected
    assert "corrected by the GM from" in corrected
    table.gm.do("undo-void", rolls[0])
    deliver()
    assert channel.embeds[0] == before[0]
    assert methods(channel) == ["POST", "PATCH", "PATCH", "PATCH"]


def test_a_roll_voided_before_it_went_goes_once(table, channel):
    roll(table, table.player, table.ilse, "Strength")
    table.gm.do("void", table.last_roll())
    deliver()
    assert methods(channel) == ["POST"]
    assert "Voided" in channel.embeds[0]


@pytest.mark.parametrize("audience", ["private", "blind"])
@pytest.mark.parametrize("is_from_before", [False, True])
def test_revealing_a_roll_sends_it_then(table, stand_in, dice, audience, is_from_before):
    dice.always(4)
    channel = None if is_from_before else connected(table, stand_in)
    roll(table, table.player, table.ilse, "Wisdom", audience=audience)
    hidden, channel = table.last_roll(), channel or connected(table, stand_in)
    roll(table, table.other, table.marrow, "Strength")
    deliver()
    assert len(channel.embeds) == 1
    table.gm.do("reveal", hidden)
    deliver()
    assert "Wisdom" in channel.embeds[1]
    table.gm.do("void", hidden)
    deliver()
    assert methods(channel) == ["POST", "POST", "PATCH"]


def test_chat_goes_only_while_it_is_ticked_and_a_whisper_never(table, channel):
    table.player.do("send-line", text="Before")
    table.gm.do("discord-chat", chat="on")
    table.player.do("send-line", text="During")
    table.player.do("send-line", text="/w gm Between us")
    deliver()
    table.gm.do("discord-chat")
    table.player.do("send-line", text="After")
    deliver()
    assert [embed.split()[-1] for embed in channel.embeds] == ["During"]
    assert "started posting chat to Discord" in table.player.sees()


def test_mentions_markdown_and_clyde_stay_text(table, channel):
    rewrite(table.player, table.ilse, name="Clyde **of** Discord")
    note = "@everyone <@1> ||a|| [b](https://example.invalid) `c`"
    roll(table, table.player, table.ilse, "Strength", note=note)
    deliver()
    lines = channel.embeds[0].splitlines()
    assert lines[0].startswith(r"**Clyde \*\*of\*\* Discord**")
    assert lines[-1] == r"“\@everyone \<\@1\> \|\|a\|\| \[b\](https\://example.invalid) \`c\`”"


@pytest.mark.parametrize("name", ["- a", "+ a", "1. a", "123. a", "# a", "> a", "-# a"])
def test_a_name_opens_no_list_or_heading(name):
    assert re.match(r"\d*\\", wording.plain(name))


def test_the_longest_lines_and_the_largest_heaps_fit(table, channel):
    table.gm.do("discord-chat", chat="on")
    for _ in range(12):
        table.player.do("send-line", text="*🎲" * 200)
        table.player.do("send-line", text="500d6")
    deliver()
    assert len(channel.embeds) == 24


def test_a_message_that_corrections_outgrew_is_cut_to_fit():
    embeds = wording.fitted([Embed("🎲" * 2000, 0, ""), Embed("a" * 2500, 0, "")])
    assert [wording.length(each.description) for each in embeds] == [2999, 2500]


@pytest.mark.parametrize("make_table", [tables.d20_table, tables.roll_under_table])
def test_after_a_whole_evening_the_channel_has_each_public_roll_as_it_stands(
    db, stand_in, dice, make_table
):
    dice.always(4)
    table = make_table()
    channel = connected(table, stand_in)
    for _ in evening(table):
        deliver()
    seen = [feed.see(table.campaign, entry, ONLOOKER) for entry in table.campaign.entries.all()]
    cards = [each for each in seen if each and isinstance(each.facts, Card)]
    assert len(cards) > 10
    assert sorted(channel.embeds) == sorted(wording.embed_of(each).description for each in cards)
