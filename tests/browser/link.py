"""A bad link between one page and the server, which a test works by hand rather than by waiting.

    with Link(page).holding_replies("**/roll/") as held:
        roll.click()
        held.wait()  # the server has acted, and the page has not heard
    # here the reply is on its way

Without a pattern, every POST is meant.
"""

from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect

from tests.services import wait_for


def until(page, condition):
    """Playwright runs a route's handler only while it is itself being called."""
    return wait_for(lambda: condition() or page.wait_for_timeout(10), seconds=15, every=0)


class Held(list):
    """What is waiting to be let through, oldest first."""

    def __init__(self, page):
        self._page = page

    def wait(self, count=1):
        until(self._page, lambda: len(self) >= count)

    def release(self):
        while self:
            self.pop(0)()


class Link:
    """The page's requests. `Wire` is its socket."""

    def __init__(self, page):
        self.page = page

    def holding_requests(self, pattern=None):
        """The server hears nothing until the block ends."""
        return self._holding(pattern, lambda route: route.fallback)

    def holding_replies(self, pattern=None):
        """The server acts at once, and the page hears of it when the block ends."""
        return self._holding(
            pattern, lambda route: partial(route.fulfill, response=route.fetch(max_redirects=0))
        )

    def never_answering(self, pattern=None, *, arrives=True):
        """The page waits for as long as it lives, and is told of no failure."""

        def hold(route):
            if arrives:
                route.fetch(max_redirects=0)
            return lambda: None

        return self._holding(pattern, hold)

    def losing_requests(self, pattern=None):
        """The server never hears. The block ends once one has been lost."""
        return self._losing(pattern, lambda route: None)

    def losing_replies(self, pattern=None):
        """The server acts, and the page never hears. The block ends once one has been lost."""
        return self._losing(pattern, self._send_unheard)

    def _send_unheard(self, route):
        # Playwright would keep the cookies of a reply that the browser never got.
        context = self.page.context
        cookies = context.cookies()
        route.fetch(max_redirects=0)
        if context.cookies() != cookies:
            context.clear_cookies()
            context.add_cookies(cookies)

    @contextmanager
    def _losing(self, pattern, send):
        lost = Held(self.page)

        def lose(route):
            send(route)
            route.abort()
            lost.append(route.request)

        with self._routing(pattern, lose):
            yield
            lost.wait()

    @contextmanager
    def _holding(self, pattern, hold):
        held, is_over = Held(self.page), False

        def hold_it(route):
            held.append(hold(route))
            if is_over:  # the block ended while the reply was being fetched
                held.release()

        with self._routing(pattern, hold_it):
            yield held
            is_over = True
            held.release()

    @contextmanager
    def _routing(self, pattern, handle):
        is_on = True

        def route_it(route):
            if is_on and (pattern or route.request.method == "POST"):
                handle(route)
            else:
                route.fallback()

        # It stays for the page's life, since taking a route away can strand a request in flight.
        self.page.route(pattern or (lambda url: "/static/" not in url), route_it)
        yield
        is_on = False


class Wire:
    """The page's socket. Making one reloads the page, since only a new socket can be reached."""

    def __init__(self, page):
        self.page, self.is_cut, self.is_silent = page, False, False
        self._open, self._held, self._is_dark = [], None, False
        page.route("**/catch-up/**", lambda r: r.abort() if self._is_dark else r.fallback())
        page.route_web_socket("**/live/**", self._connect)
        page.reload()
        expect(page.locator("#connection")).to_have_text("Live")

    def cut(self):
        """Sockets are refused until `mend`, while HTTP works."""
        self.is_cut = True
        while self._open:
            self._open.pop().close(code=1012)

    def go_dark(self):
        """No news comes by any way until `mend`: polls fail too."""
        self._is_dark = True
        self.cut()

    def mend(self):
        self.is_cut = self.is_silent = self._is_dark = False

    @contextmanager
    def holding_frames(self):
        """The page stays live, and hears no news until the block ends."""
        self._held = held = Held(self.page)
        yield held
        self._held = None
        held.release()

    def _connect(self, socket):
        if self.is_cut:
            socket.close(code=1012)
            return
        socket.connect_to_server().on_message(partial(self._pass_on, socket))
        self._open.append(socket)

    def _pass_on(self, socket, text):
        if text and self._held is not None:
            self._held.append(partial(socket.send, text))
        elif not self.is_silent:
            socket.send(text)
