import logging
import re

import pytest

from discord import limits
from discord.address import Address, read_address
from discord.models import Letter, Webhook
from hosting.logs import WithoutTokens
from tests import processes
from tests.discord.posting import connected, deliver
from tests.discord.stand_in import TOKEN
from tests.secrets.moves import roll
from tests.transfer.moving import export

PATH = f"/api/webhooks/12/{TOKEN}"


@pytest.mark.parametrize(
    ("pasted", "thread"),
    [
        (f"https://discord.com{PATH}", ""),
        (f" <https://ptb.discordapp.com{PATH}/> ", ""),
        (f"Discord.com{PATH}?wait=false", ""),
        (f"https://canary.discord.com/api/v9/webhooks/12/{TOKEN}?a=b&thread_id=34", "34"),
    ],
)
def test_only_three_parts_of_an_address_are_kept(pasted, thread):
    assert read_address(pasted) == Address("12", TOKEN, thread)


@pytest.mark.parametrize(
    "pasted",
    [
        f"https://example.invalid{PATH}",
        f"https://discord.com.example.invalid{PATH}",
        f"https://discord.com@example.invalid{PATH}",
        f"https://example.invalid/discord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://discord.com{PATH}/../../users",
        f"https://discord.com{PATH}?thread_id=general",
        f"https://discord.com/api/webhooks/١٢/{TOKEN}",
        "https://discord.com/channels/12/34",
        "https://discord.com/api/webhooks/12/cut",
    ],
)
def test_anything_else_is_no_address(pasted):
    assert read_address(pasted) is None


def test_a_wrong_address_is_refused_and_nothing_is_stored(table):
    refusal = table.gm.refused("connect-discord", address="https://discord.com/channels/12/34")
    assert "not a Discord webhook" in refusal
    assert not Webhook.objects.exists()


def test_no_test_and_no_process_of_one_knows_the_real_host(settings):
    assert settings.DISCORD_API == ""
    assert processes.environment()["CHECKROOM_DISCORD_API"] == ""


def test_connecting_sends_a_test_and_no_backlog(table, stand_in, dice):
    dice.always(4)
    roll(table, table.player, table.ilse, "Strength")
    earlier, channel = table.last_roll(), stand_in.channel()
    table.gm.do("connect-discord", address=channel.address)
    assert "Sending the test" in table.gm.sees("settings")
    table.gm.do("void", earlier)
    deliver()
    assert channel.contents == ["Public rolls from **The Toll Bridge** appear here."]
    assert len(channel.requests) == 1
    assert "Connected." in table.gm.sees("settings")
    assert "connected Discord" in table.player.sees()


def test_pasting_the_same_address_again_loses_nothing(table, channel):
    roll(table, table.player, table.ilse, "Strength")
    table.gm.do("connect-discord", address=channel.address)
    deliver()
    assert (len(channel.contents), len(channel.embeds)) == (1, 1)


def test_disconnecting_forgets_the_address_and_sends_no_more(table, channel):
    roll(table, table.player, table.ilse, "Strength")
    table.gm.do("disconnect-discord")
    deliver()
    assert (channel.requests, Webhook.objects.count()) == ([], 0)
    assert "not connected" in table.gm.refused("test-discord")


def test_a_deleted_campaign_sends_no_more(table, channel):
    roll(table, table.player, table.ilse, "Strength")
    table.gm.do("delete-campaign", confirmation=table.campaign.name)
    deliver()
    assert channel.requests == []


def test_the_token_is_in_no_page_export_or_log(table, channel):
    pages = [table.gm.page(name).text for name in ("settings", "members", "room", "history")]
    assert not any(TOKEN in text for text in [*pages, export(table.campaign).decode()])
    record = logging.makeLogRecord({"msg": f"POST {channel.address}?wait=true"})
    assert WithoutTokens().format(record).endswith("/webhooks/1/[token]?wait=true")


def test_one_tap_posts_the_invitation_once(table, stand_in):
    assert "Discord" not in table.gm.sees("members")
    channel = connected(table, stand_in)
    assert "Post it to Discord" in table.gm.sees("members")
    for _ in range(2):
        table.gm.do("post-invitation")
    deliver()
    link = f"http://testserver/join/{table.campaign.invitation}/"
    assert channel.contents == [f"Join **The Toll Bridge**: <{link}>"]


def test_an_invitation_that_nobody_could_use_is_not_posted(table, channel):
    reply = table.gm.client.post(table.gm.url("post-invitation"), headers={"Host": "localhost"})
    assert "only on this computer" in reply.text
    table.gm.do("close-invitation")
    assert "closed" in table.gm.refused("post-invitation")
    assert not Letter.objects.exists()


def test_one_tap_posts_a_recap_of_what_is_public(table, channel):
    table.player.do("send-line", text="We pay the toll, @everyone")
    said = table.last_entry()
    table.gm.do("discord-chat", chat="on")
    table.player.do("send-line", text="/w gm With false coin")
    assert "Post to Discord" in table.gm.sees("session", said)
    assert "Post to Discord" not in table.player.sees("session", said)
    table.gm.do("post-recap", said)
    deliver()
    [recap] = channel.contents
    assert r"We pay the toll, \@everyone" in recap
    assert "false coin" not in recap


def test_a_recap_holds_no_chat_unless_chat_is_posted(table, channel, dice):
    table.player.do("send-line", text="Just between us")
    dice.load(20)
    roll(table, table.player, table.ilse, "Strength")
    table.gm.do("post-recap", table.last_entry())
    deliver()
    [recap] = filter(None, channel.contents)
    assert "Ilse, Strength" in recap
    assert "between us" not in recap


@pytest.mark.parametrize(("lines", "messages", "kept"), [(6, 3, 6), (30, 10, 18)])
def test_a_long_recap_is_split_between_lines_and_has_an_end(table, channel, lines, messages, kept):
    for number in range(lines):
        table.player.do("send-line", text=f"Line {number} {'la' * 400}!")  # two fit in a message
    table.gm.do("discord-chat", chat="on")
    table.gm.do("post-recap", table.last_entry())
    deliver()
    whole = re.findall(r"Line (\d+) (?:la)+!", "\n".join(channel.contents))
    assert whole == [str(number) for number in range(kept)]
    assert len(channel.contents) == messages
    assert ("The rest" in channel.contents[-1]) == (kept < lines)


def test_a_paragraph_too_long_for_one_message_loses_no_word(table, channel):
    table.player.do("send-line", text="Hello")
    table.gm.do("name-session", table.last_entry(), summary="toll 🎲 " * 280 + "The end.")
    table.gm.do("post-recap", table.last_entry())
    deliver()
    posted = " ".join(channel.contents)
    assert posted.count("🎲") == 280
    assert "The end." in posted


def test_only_so_many_letters_wait(table, channel):
    for _ in range(limits.WAITING_LETTERS // 2):
        table.gm.do("test-discord")
        table.gm.do("post-invitation")
    assert "At most 30" in table.gm.refused("test-discord")
