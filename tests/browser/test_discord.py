"""The GM connects Discord, and hears when it stops."""

from playwright.sync_api import expect

from tests.browser.people import PHONE, go, tap
from tests.services import wait_for


def test_the_card_follows_the_webhook_from_its_test_to_its_end(stand_in, venue, table, dice):
    dice.always(4)
    gm, channel = venue.seat(table.gm, PHONE), stand_in.channel()
    go(gm, "Settings")
    card, address = gm.locator("#discord"), gm.get_by_label("Webhook address")
    address.fill("https://discord.com/channels/12/34")
    tap(card, "Connect and send a test")
    expect(card).to_contain_text("not a Discord webhook")
    table.gm.do("change-settings", name="Saltmarsh")  # which redraws the page
    expect(gm.locator("#settings")).to_contain_text("roll of Saltmarsh")
    expect(address).to_have_value("https://discord.com/channels/12/34")

    address.fill(channel.address)
    tap(card, "Connect and send a test")
    expect(card).to_contain_text("Connected.")
    with gm.expect_response("**/discord/chat/"):
        card.get_by_label("Post chat too").check()
    table.player.do("send-line", text="Well met")
    wait_for(lambda: channel.embeds)
    expect(card.get_by_label("Post chat too")).to_be_checked()

    channel.is_deleted = True
    table.player.do("send-line", text="1d6")
    expect(card).to_contain_text("Posting has stopped. The webhook was deleted")
    expect(address).to_have_value("")
