"""Reaching someone whose page lies behind another window, or whose phone would lock itself."""

import pytest
from playwright.sync_api import expect

from campaigns.live import attendance
from tests.browser.link import until
from tests.browser.people import DESKTOP, PHONE, go, live, tap, toast
from tests.checks.taps import ask

CHIME, NOTIFY, AWAKE = "Chime when", "Notify me", "Keep the screen on"

# A browser with no window has no speaker, desktop or screen, so the page is given these.
DEVICES = """
window.chimes = 0;
OscillatorNode.prototype.start = () => chimes++;
OscillatorNode.prototype.stop = () => {};

window.notes = [];
window.Notification = class {
  static permission = sessionStorage.permission ?? "default";
  static requestPermission = async () => (this.permission = sessionStorage.permission = answer);
  constructor(title, { body }) { notes.push(Object.assign(this, { text: `${title}: ${body}` })); }
  close() { this.isClosed = true; }
};
window.answer = "granted";
document.hasFocus = () => !window.isBehind;

window.locks = [];
navigator.wakeLock.request = async () => {
  locks.push({ released: false, async release() { this.released = true; } });
  return locks.at(-1);
};
window.become = (state) => {
  for (const [name, value] of [["visibilityState", state], ["hidden", state === "hidden"]]) {
    Object.defineProperty(document, name, { value, configurable: true });
  }
  if (document.hidden) locks.forEach((lock) => lock.release());
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


def with_devices(page, more=""):
    page.add_init_script(DEVICES + more)
    page.reload()
    return live(page)


def options(page):
    if page.get_by_role("button", name="Menu").is_visible():
        tap(page, "Menu")
    page.get_by_role("navigation").get_by_role("button", name="Options").click()
    return page.get_by_role("dialog", name="Options")


def comes_to(page, expression, value):
    until(page, lambda: page.evaluate(expression) == value)


def test_what_waits_shows_in_the_title_and_chimes_until_that_is_switched_off(table, gm):
    with_devices(gm).get_by_label("Say something").click()
    ask(table)
    expect(gm).to_have_title("(1) The Toll Bridge · Checkroom")
    comes_to(gm, "chimes", 1)
    for count in (2, 3):  # the second joins the card of the first
        table.other.do("send-line", text="/w gm psst")
        comes_to(gm, "chimes", count)

    options(gm).get_by_label(CHIME).uncheck()
    gm.reload()
    live(gm).get_by_label("Say something").click()
    table.player.do("send-line", text="/w gm psst")
    expect(gm).to_have_title("(3) The Toll Bridge · Checkroom")
    options(gm).get_by_label(CHIME).check()
    comes_to(gm, "chimes", 1)  # only to show the sound


def test_a_notification_is_for_a_page_behind_another_and_holds_no_secret(table, gm):
    options(with_devices(gm)).get_by_label(NOTIFY).check()
    ask(table)
    expect(gm).to_have_title("(1) The Toll Bridge · Checkroom")
    gm.evaluate("window.isBehind = true")
    table.other.do("send-line", text="/w gm I am the traitor")
    comes_to(gm, "notes.map(({ text }) => text)", ["Checkroom: 2 waiting for you."])
    gm.evaluate("dispatchEvent(new Event('focus'))")
    assert gm.evaluate("notes[0].isClosed")


def test_a_notification_that_the_browser_refuses_does_not_stay_ticked(gm):
    tick = options(with_devices(gm, "answer = 'denied';")).get_by_label(NOTIFY)
    tick.click()
    expect(toast(gm)).to_contain_text("has not allowed notifications")
    expect(tick).not_to_be_checked()


def test_a_phone_is_kept_awake_in_the_room_and_again_on_return(marrow):
    held = "locks.filter(({ released }) => !released).length"
    options(with_devices(marrow)).get_by_label(AWAKE).check()
    comes_to(marrow, held, 1)
    marrow.evaluate("become('hidden'); become('visible')")
    comes_to(marrow, f"[locks.length, {held}]", [2, 1])
    marrow.get_by_label(AWAKE).uncheck()
    comes_to(marrow, held, 0)

    marrow.get_by_label(AWAKE).check()
    marrow.reload()
    go(marrow, "Rules")
    assert live(marrow).evaluate(held) == 0
    go(marrow, "Room")
    comes_to(marrow, held, 1)


PLAIN_HTTP = """
delete Navigator.prototype.wakeLock;
Object.defineProperty(window, "isSecureContext", { value: false });
"""


@pytest.mark.parametrize(
    ("device", "lacks", "offered"),
    [
        (DESKTOP, "", [CHIME, NOTIFY]),
        (PHONE, "", [CHIME, AWAKE]),
        (DESKTOP, PLAIN_HTTP, [CHIME]),
        (PHONE, PLAIN_HTTP, [CHIME]),
    ],
    ids=["desktop", "phone", "desktop over HTTP", "phone over HTTP"],
)
def test_each_is_offered_only_where_it_works(venue, table, device, lacks, offered):
    sheet = options(with_devices(venue.seat(table.player, device), lacks))
    assert [o for o in (CHIME, NOTIFY, AWAKE) if sheet.get_by_label(o).is_visible()] == offered


def test_the_gm_sees_whose_page_is_hidden(monkeypatch, table, gm, ilse):
    monkeypatch.setattr(attendance, "REPORT_SECONDS", 0.1)
    row = gm.locator(f"#party-{table.ilse.key}")
    with_devices(ilse).evaluate("become('hidden')")
    expect(row).to_contain_text("page hidden")
    ilse.evaluate("become('visible')")
    expect(row).to_contain_text("online")
