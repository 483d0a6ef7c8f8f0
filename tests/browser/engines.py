"""Debian's Firefox and WebKit, which Playwright cannot drive, by a few WebDriver commands."""

import http.client
import json
import os
import signal
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from tests.services import PATIENCE_SECONDS, free_port, program, wait_for

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the standard's name for an element's id

# Firefox takes each command by its name, and WebKit at its address.
ADDRESSES = {
    "AddCookie": "cookie",
    "Back": "back",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
    "ExecuteScript": "execute/sync",
    "Navigate": "url",
    "NewWindow": "window/new",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "SwitchToWindow": "window",
}

FIND = """
const [selector, text] = arguments;
if (document.readyState !== "complete") return null;
if (!window.isWatched) {
  window.isWatched = true;
  const note = (what) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${what}\\n`);
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
}
const isReady = (each) => each.getClientRects().length && !each.closest("[aria-disabled=true]");
const all = [...document.querySelectorAll(selector)];
return all.find((each) => isReady(each) && each.textContent.includes(text)) ?? null;
"""

# The driver's own sends no `input`, so a redraw would take the field for untouched and refill it.
CLEAR = """
arguments[0].value = "";
arguments[0].dispatchEvent(new Event("input", { bubbles: true }));
"""


class DriverError(Exception):
    pass


class Window:
    """One person's window. Windows share cookies, so each person uses another name for the host."""

    def __init__(self, command, origin, width, height):
        self._command, self.origin = command, origin
        self._handle = command("NewWindow", type="window")["handle"]
        self.do("SetWindowRect", width=width, height=height)

    def do(self, name, /, **parameters):
        self._command("SwitchToWindow", handle=self._handle)
        return self._command(name, **parameters)

    def open(self, path):
        self.do("Navigate", url=self.origin + path)

    def run(self, script, *arguments):
        return self.do("ExecuteScript", script=script, args=arguments)

    def find(self, selector, text=""):
        def found():
            with suppress(DriverError):  # between two pages
                return self.run(FIND, selector, text)

        try:
            return wait_for(found, seconds=20, every=0.05)[ELEMENT]
        except AssertionError:
            shown = " ".join(self.run("return document.body.innerText").split())
            pytest.fail(f"No {selector} “{text}” in: {shown}", pytrace=False)

    def tap(self, text, selector="button"):
        self.do("ElementClick", id=self.find(selector, text))

    def fill(self, selector, text):
        field = self.find(selector)
        self.run(CLEAR, {ELEMENT: field})
        self.do("ElementSendKeys", id=field, text=text)

    def type(self, text):
        """Wherever the caret is, as a keyboard does."""
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self.do("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])

    def value(self, selector):
        return self.run("return arguments[0].value", {ELEMENT: self.find(selector)})

    @property
    def errors(self):
        return self.run("return sessionStorage.errors ?? ''")


@contextmanager
def firefox(folder):
    port, nowhere = free_port(), free_port()
    preferences = {
        "marionette.port": port,
        "focusmanager.testmode": True,
        # Whatever Firefox would fetch for itself goes to a closed port on loopback.
        "network.proxy.type": 1,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
        **{f"network.proxy.{scheme}_port": nowhere for scheme in ("http", "ssl")},
    }
    lines = [f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items()]
    (folder / "user.js").write_text("".join(lines))
    start = [program("firefox-esr"), "--headless", "--marionette", "--profile", folder]

    with _running(start, folder), _reach(port) as line, line.makefile("rb") as incoming:

        def receive():
            length = b"".join(iter(lambda: incoming.read(1).strip(b":"), b""))
            return json.loads(incoming.read(int(length)))

        def command(name, /, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters])
            line.sendall(f"{len(message)}:{message}".encode())
            _, _, error, result = receive()
            if error:
                raise DriverError(error)
            return (result or {}).get("value", result)

        receive()  # its greeting
        command("NewSession")
        yield command


@contextmanager
def webkit(folder):
    port = free_port()
    start = [program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    start += [program("dbus-run-session"), program("WebKitWebDriver"), f"--port={port}"]
    binary = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}

    def post(path, parameters):
        driver = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        with closing(driver):
            driver.request("POST", path, json.dumps(parameters))
            reply = driver.getresponse()
            value = json.load(reply)["value"]
        if reply.status != 200:
            raise DriverError(value)
        return value

    def command(name, /, **parameters):
        return post(f"/session/{session}/{ADDRESSES[name].format(**parameters)}", parameters)

    with _running(start, folder):
        _reach(port).close()
        session = post("/session", {"capabilities": {"alwaysMatch": options}})["sessionId"]
        yield command


@contextmanager
def _running(command, folder):
    own = {"HOME": str(folder), "TMPDIR": str(folder)}
    with subprocess.Popen(command, env=os.environ | own, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _reach(port):
    def connection():
        with suppress(OSError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)

    return wait_for(connection, every=0.1)
