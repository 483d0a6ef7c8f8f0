"""What all the forms share, since it is slow to make: a server and a browser."""

from unittest.mock import Mock

from django.conf import settings

from campaigns.models import Campaign, Presence, Receipt
from hosting.online.programs import Cloudflared
from hosting.online.sharing import sharing
from tests.browser.every_form.tab import Tab
from tests.secrets.routes import ROUTES
from tests.snapshots import every_row

# Playwright replays every move of a browser's clock in each page that it loads.
FORMS_A_BROWSER = 15


class Stage:
    def __init__(self, venue, tunnel):
        self.venue, self.tunnel = venue, tunnel
        self._open_browser()

    def _open_browser(self):
        first, self._forms_left = self.venue.visitor(), FORMS_A_BROWSER
        self.context = first.context
        self.pages = first, self.context.new_page()
        self.context.clock.pause_at("2100-01-01")

    def set_for(self, scene, name, form, monkeypatch):
        """Two tabs of the browser of whoever sends this form."""
        for first in filter(None, (*form.first, ROUTES[name].after)):
            reply = scene.table.gm.client.post(scene.url(first), scene.values(first, "post"))
            assert reply.status_code == 302
        if form.sharing is not None:
            pretend_to_share(monkeypatch, form.sharing)
        self.context.clear_cookies()
        if seat := scene.people[form.who].client.cookies.get(settings.SESSION_COOKIE_NAME):
            url = self.venue.server.url
            self.context.add_cookies([{"name": seat.key, "value": seat.value, "url": url}])
        self.tunnel.carries_news = True
        return [Tab(page, scene, name, form) for page in self.pages]

    def clear(self):
        """Returns the script errors."""
        self.tunnel.fall_quiet()
        for page in self.pages:
            page.evaluate("sessionStorage.clear(); localStorage.clear()")
        errors, self.venue.errors = self.venue.errors, []
        self._forms_left -= 1
        if not self._forms_left:
            self.context.close()
            self._open_browser()
        return [error for error in errors if "status of 502" not in error]


def pretend_to_share(monkeypatch, state):
    """On two networks, with a tunnel that runs no program."""
    monkeypatch.setattr("hosting.online.programs.installed", lambda: [Cloudflared])
    monkeypatch.setattr("hosting.online.sharing.Tunnel", lambda *_: Mock())
    monkeypatch.setitem(vars(settings.OPTIONS), "lan_addresses", ["127.0.0.2", "127.0.0.3"])
    offered = {"_port": 8000, "_tunnel": Mock(), "program": Cloudflared}
    monkeypatch.setattr(sharing, "__dict__", vars(type(sharing)()) | offered | state)


def everything_kept():
    """Each value that the server keeps, but for what merely looking or trying leaves behind."""
    shared = (sharing.status, sharing.lan_address, sharing.campaigns_told)
    return {f"sharing: {shared}"} | {
        f"{model.__name__} {row['id']} {column}: {value}"
        for model, rows in every_row().items()
        if model not in (Presence, Receipt)
        for row in rows
        for column, value in row.items()
        if (model, column) != (Campaign, "revision")
    }
