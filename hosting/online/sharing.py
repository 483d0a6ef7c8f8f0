"""How others reach this server now. It is never stored, so no start goes online unasked."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import DatabaseError, connection
from django.http.request import split_domain_port

from campaigns.changes import gm_upkeep, mark_all_changed
from campaigns.models import Seat
from hosting.online import choice, programs, terminal
from hosting.online.programs import Program
from hosting.online.tunnel import Status, Tunnel
from hosting.options import Options

log = logging.getLogger(__name__)


class Sharing:
    def __init__(self) -> None:
        self.status = Status("off")
        self.program: type[Program] | None = None
        self.news = 0
        """Rises with every change, so that open pages know to look again."""
        self.has_moved = False
        """The tunnel came back at another address, which the players do not have."""
        self.campaigns_told: set[int] = set()
        self._port: int | None = None
        self._say: Callable[[str], None] = log.info
        self._tunnel: Tunnel | None = None
        self._switching = threading.Lock()
        self._last_address = self._allowed_name = self._chosen_lan_address = ""

    @contextmanager
    def offered(self, options: Options, say: Callable[[str], None]) -> Iterator[None]:
        """Around serving. Outside it there is no tunnel to be had."""
        self._port, self._say = options.port if options.can_tunnel else None, say
        try:
            if options.share:
                self.start(programs.PROGRAMS.get(options.tunnel) or choice.usual())
            yield
        finally:
            self._port = None
            self.stop()

    @property
    def is_offered(self) -> bool:
        return self._port is not None

    @property
    def lan_address(self) -> str:
        return self._chosen_lan_address or next(iter(settings.OPTIONS.lan_addresses), "")

    @property
    def url(self) -> str:
        """What links for other people begin with. Empty if only this computer can come."""
        lan = f"http://{self.lan_address}:{settings.OPTIONS.port}" if self.lan_address else ""
        return settings.OPTIONS.public_url or self.status.url or lan

    def is_tunnels(self, host: str) -> bool:
        return bool(self._allowed_name) and split_domain_port(host)[0] == self._allowed_name

    def start(self, program: type[Program]) -> None:
        """A second tap, or one from a stale tab, finds it running and changes nothing."""
        with self._switching:
            if self._port is None or self.status.state not in ("off", "missing", "failed"):
                return
            self.program, self._last_address = program, ""
            if program not in programs.installed():
                self._change(Status("missing", cause=f"{program.name} is not installed."))
                return
            choice.remember(program)
            self._tunnel = Tunnel(program, self._port, self._hear_from_tunnel)
            self._change(Status("starting"))
            self._tunnel.start()

    def stop(self) -> None:
        with self._switching:
            if self._tunnel:
                self._tunnel.stop()
                self._tunnel, self.has_moved = None, False
                self._allow("")
                self._change(Status("off"))
            self.status = Status("off")  # even if the program was never found

    def choose_lan_address(self, address: str) -> None:
        self._chosen_lan_address = address
        self._tell_pages()

    def _hear_from_tunnel(self, status: Status) -> None:
        if status.address:
            if self._last_address not in ("", status.address):
                self.has_moved, self.campaigns_told = True, set()
            self._last_address = status.address
            self._allow(split_domain_port(status.address)[0])
        self._change(status)
        connection.close()  # this thread's

    def _allow(self, name: str) -> None:
        """Django reads this setting at each request, and has no other way to learn a name."""
        others = [host for host in settings.ALLOWED_HOSTS if host != self._allowed_name]
        self._allowed_name = name
        settings.ALLOWED_HOSTS = [*others, name] if name else others

    def _change(self, status: Status) -> None:
        before, self.status = self.status, status
        self._tell_pages()
        assert self.program
        if news := terminal.news(self.program, before, status):
            with suppress(OSError):  # the terminal has gone, and the tunnel still needs its keeper
                self._say(news)

    def _tell_pages(self) -> None:
        self.news += 1
        try:
            mark_all_changed()
        except DatabaseError as error:
            log.error("Could not tell open pages about the tunnel (%s)", error)


sharing = Sharing()


@gm_upkeep
def note_invitation_sent(seat: Seat) -> None:
    sharing.campaigns_told.add(seat.campaign_id)


def shared_url() -> str:
    return sharing.url
