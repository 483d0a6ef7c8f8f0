"""The heart of an evening in Firefox, and in WebKit, which is Safari's engine."""

import pytest
from django.conf import settings

from characters.models import Character
from tests.browser import engines
from tests.browser.engines import Window
from tests.pictures.drawn import plain
from tests.services import wait_for

CHOOSE_A_FILE = """
  const [files, input] = [new DataTransfer(), document.querySelector("[type=file]")];
  files.items.add(new File([new Uint8Array(arguments[0])], "a.png"));
  input.files = files.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
"""

# It grows. Then, within one frame, it shrinks and grows a little.
REDRAW_THE_DOCK = """
  const dock = document.querySelector(".room-line");
  (async () => {
    for (const paddings of [[150], [0, 100]]) {
      await new Promise((done) => setTimeout(done)); // between frames, as an answer arrives
      for (const padding of paddings) {
        dock.style.paddingTop = `${padding}px`;
        dock.getBoundingClientRect();
      }
      for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    }
    document.body.dataset.redrawn = "";
  })();
"""


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def engine(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as command:
        yield command


@pytest.fixture
def table(server, dice, ready_tables):
    return ready_tables["d20"].restore()


@pytest.fixture
def phone(engine, server):
    window = Window(engine, server.url.replace("127.0.0.1", "localhost"), 450, 780)
    yield window
    assert window.errors == ""
    window.do("Navigate", url="about:blank")


@pytest.fixture
def desk(engine, server):
    window = Window(engine, server.url, 1300, 850)
    yield window
    assert window.errors == ""
    window.do("Navigate", url="about:blank")


def seat(window, person, *page):
    cookie = person.client.cookies[settings.SESSION_COOKIE_NAME]
    window.open("/")
    window.do("AddCookie", cookie={"name": cookie.key, "value": cookie.value, "path": "/"})
    window.open(person.url(*page or ["room"]))
    window.find("#connection", "Live")
    return window


def test_joining_a_sheet_a_roll_and_a_priced_social_check(table, desk, phone, dice):
    dice.always(14)
    gm = seat(desk, table.gm)
    phone.open(f"/join/{table.campaign.invitation}/")
    assert not phone.run("return document.querySelector('.too-old').checkVisibility()")
    phone.fill("[name=name]", "Dee")
    phone.tap("Join")
    phone.tap("Make a character", "a")
    phone.fill("[name=name]", "Wren")
    phone.fill("[name=agility]", "16")
    phone.tap("Save character")

    phone.find("#connection", "Live")
    phone.tap("Agility")
    phone.tap("Roll", ".roller .primary")
    for window in gm, phone:
        window.find("#feed .roll .total", "17")

    phone.tap("More…")
    # Narrowed, since WebKit's driver may click before its own scrolling has ended.
    phone.fill("#picker [type=search]", "nego")
    phone.tap("Negotiation", "#picks button")
    phone.tap("Toll Captain", ".roller label")
    phone.tap("Ask the GM")
    gm.tap("2 SD", ".queue button")
    phone.tap("Pay 2 SD and roll")
    for window in gm, phone:
        window.find("#feed .roll", "Negotiation")
    wren = Character.objects.get(name="Wren")
    assert wren.sd == wren.sd_max - 2


def test_the_feed_follows_on_after_the_dock_is_redrawn_in_two_steps(table, phone):
    for number in range(40):
        table.gm.do("send-line", text=f"News {number}.")
    ilse = seat(phone, table.player)
    ilse.run(REDRAW_THE_DOCK)
    ilse.find("body[data-redrawn]")
    table.gm.do("send-line", text="Still with us?")
    ilse.find("#feed .entry", "Still with us?")
    assert ilse.run("return document.getElementById('new-rolls').hidden")


def test_a_number_that_is_clicked_is_replaced_by_what_is_typed(table, desk):
    ilse = seat(desk, table.player)
    ilse.tap("Strength")
    ilse.tap("Options", ".roller button")
    ilse.tap("", ".roller [name=modifier]")
    ilse.type("2")
    assert ilse.value(".roller [name=modifier]") == "2"


def test_back_restores_no_choice_that_the_panel_does_not_show(table, desk, dice):
    dice.always(12)
    ilse = seat(desk, table.player)
    ilse.tap("Attack")
    ilse.tap("Toll Captain", ".roller label")
    ilse.tap("Options", ".roller button")
    ilse.tap("Advantage", ".roller label")
    ilse.tap("Rules", "nav a")
    ilse.find("h1", "Rules")
    ilse.do("Back")
    ilse.find("#connection", "Live")
    ilse.tap("Strength")
    ilse.tap("Roll", ".roller .primary")
    ilse.find("#feed .roll", "DC 20")
    [result] = table.last_roll().facts["results"]
    assert (result["title"], len(result["dice"])) == ("Strength", 1)


def test_a_sheet_is_saved_again_after_back(table, desk):
    ilse = seat(desk, table.player, "edit-sheet", table.ilse)
    ilse.fill("[name=strength]", "14")
    ilse.tap("Save sheet")
    ilse.find(".abilities")
    ilse.do("Back")
    ilse.fill("[name=wisdom]", "15")
    ilse.tap("Save sheet")
    ilse.find(".abilities")
    scores = Character.objects.get(pk=table.ilse.pk).scores
    assert (scores["Strength"], scores["Wisdom"]) == (14, 15)


@pytest.mark.parametrize("engine", [engines.webkit], indirect=True)  # Firefox needs a sound card
def test_the_chime_sounds_once_the_page_has_been_tapped(table, desk):
    gm = seat(desk, table.gm)
    gm.run("""
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function () {
          document.body.dataset.chime = this.context.state;
          start.call(this);
        };""")
    gm.tap("", ".line [name=text]")
    # Some seconds after a tap, WebKit lets no new sound start. This saves waiting for that.
    gm.run("AudioContext.prototype.resume = window.AudioContext = null")
    table.player.do("roll", table.ilse, pick=table.pick("Negotiation"), target=table.captain)
    gm.find("body[data-chime=running]")


def test_a_picture_is_chosen_shown_and_enlarged(table, desk, phone):
    gm, player = seat(desk, table.gm, "new-handout"), seat(phone, table.player)
    gm.fill("[name=title]", "The letter")
    gm.run(CHOOSE_A_FILE, list(plain()))
    gm.tap("Save handout")
    gm.tap("Show")
    gm.tap("Show to everyone")
    player.tap("Open", ".handout button")
    player.tap("", "#tool .whole-picture")
    wait_for(lambda: player.run("return document.querySelector('.zoom img')?.naturalWidth") == 40)
