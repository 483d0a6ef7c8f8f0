"""Lost connections, slow ones, and taps that are sent twice."""

from playwright.sync_api import expect

from tests.browser.link import Link, Wire, until
from tests.browser.people import (
    live,
    pick,
    tap,
    toast,
)


def roll_three(table, dice):
    for face in (3, 4, 5):
        dice.load(face)
        table.other.do("roll", table.marrow, pick="ability:Wisdom")


def totals(page):
    return page.locator(".roll .total")


def test_a_dropped_socket_shows_offline_then_each_roll_once_in_order(table, ilse, dice):
    wire = Wire(ilse)
    wire.go_dark()
    expect(ilse.locator("#connection")).to_have_text("Offline")
    expect(ilse.get_by_role("alert")).to_contain_text("Reconnecting by itself")
    roll_three(table, dice)
    wire.mend()
    expect(totals(live(ilse))).to_have_text(["3", "4", "5"])
    expect(ilse.locator("#offline")).to_be_hidden()


def test_the_socket_opens_before_the_scripts_arrive_and_loses_nothing(table, ilse, dice):
    sockets, frames = [], []

    def listen(socket):
        sockets.append(socket)
        socket.on("framereceived", lambda frame: frames.append(frame))

    ilse.on("websocket", listen)
    with Link(ilse).holding_requests("**/app.js"):
        ilse.reload(wait_until="commit")
        until(ilse, lambda: frames)
        roll_three(table, dice)
        until(ilse, lambda: "".join(frames).count("<article") == 3)
    expect(totals(live(ilse))).to_have_text(["3", "4", "5"])
    assert len(sockets) == 1


def test_a_silent_connection_stops_looking_live(table, ilse, dice):
    ilse.clock.install()
    wire = Wire(ilse)
    wire.is_silent = wire.is_cut = True
    roll_three(table, dice)
    ilse.clock.fast_forward(11_000)
    expect(ilse.locator("#connection")).to_have_text("Delayed")
    wire.mend()
    expect(totals(live(ilse))).to_have_text(["3", "4", "5"])


def test_a_locked_phone_catches_up_on_waking(table, marrow, dice):
    marrow.clock.install()
    wire = Wire(marrow)
    now = marrow.evaluate("Date.now()") / 1000
    marrow.clock.pause_at(now + 5)  # a sleeping phone's timers stand still
    wire.go_dark()
    roll_three(table, dice)
    marrow.clock.set_system_time(now + 600)
    wire.mend()
    marrow.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(totals(marrow)).to_have_text(["3", "4", "5"])


def test_the_roller_sees_the_result_with_no_socket_and_only_once(table, ilse, dice):
    wire = Wire(ilse)
    wire.cut()
    expect(ilse.locator("#connection")).to_have_text("Delayed")
    dice.load(12)
    pick(ilse, "Strength")
    tap(ilse, "Roll")
    expect(totals(ilse)).to_have_text(["12"])
    wire.mend()
    roll_three(table, dice)
    expect(totals(live(ilse))).to_have_text(["12", "3", "4", "5"])


def test_the_log_outlives_a_restart(table, ilse, dice, server):
    roll_three(table, dice)
    server.stop()
    expect(ilse.locator("#connection")).to_have_text("Offline")
    server.start()
    expect(totals(live(ilse))).to_have_text(["3", "4", "5"])
    ilse.reload()
    expect(totals(ilse)).to_have_text(["3", "4", "5"])


def test_a_slow_roll_shows_once_whichever_of_its_reply_and_its_frame_comes_first(ilse, dice):
    dice.load(3, 4)
    wire, roll = Wire(ilse), ilse.get_by_role("button", name="Roll")
    pick(ilse, "Strength")
    with Link(ilse).holding_replies():
        roll.click()
        expect(totals(ilse)).to_have_text(["3"])
    expect(ilse.locator("[aria-busy=true]")).to_have_count(0)
    with wire.holding_frames() as frames, Link(ilse).holding_requests() as requests:
        roll.click()
        requests.wait()
        assert list(dice.faces) == [4]
        requests.release()
        frames.wait()
        expect(totals(ilse)).to_have_text(["3", "4"])
    expect(totals(ilse)).to_have_text(["3", "4"])


def test_a_stalled_sockets_rows_do_not_undo_what_the_page_has_asked_for_since(table, ilse, dice):
    dice.always(3)
    wire, npcs = Wire(ilse), ilse.locator("#npcs li")
    with wire.holding_frames() as frames:
        table.gm.do("make-npc", name="Scout")
        frames.wait()
        table.gm.do("off-stage", table.captain)
        frames.wait(2)
        pick(ilse, "Strength")
        tap(ilse, "Roll")
        expect(npcs).to_have_text(["Scout"])
        del frames[1]  # so that nothing later puts the first right
    table.other.do("send-line", text="Anyone there?")
    expect(ilse.locator("#feed")).to_contain_text("Anyone there?")
    expect(ilse.locator("#npcs")).to_have_text("Scout")


def test_a_tap_made_offline_never_rolls_later(table, ilse, dice):
    dice.always(19)
    ilse.context.set_offline(True)
    pick(ilse, "Strength")
    tap(ilse, "Roll")
    expect(toast(ilse)).to_contain_text("nothing will be sent later")
    ilse.context.set_offline(False)
    live(ilse)
    roll_three(table, dice)
    expect(totals(ilse)).to_have_text(["3", "4", "5"])
