"""The tunnel programs: where each is found, how it is started, and how it tells its address."""

import json
import os
import platform
import re
import shutil
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import ClassVar

from hosting.online import leash

ADDRESS = r"[a-z0-9-]+(?:\.[a-z0-9-]+)+(?::\d+)?"
ASKING_SECONDS = 2
BETWEEN_STATUSES_SECONDS = 3.0
EMPTY_CONFIGURATION = Path(__file__).with_name("cloudflared.yml")

# An installer changes PATH only for programs started after it, and Checkroom is already running.
INSTALL_FOLDERS = {
    "darwin": ["/opt/homebrew/bin", "/Applications/Tailscale.app/Contents/MacOS"],
    "win32": [
        r"%ProgramFiles(x86)%\cloudflared",
        r"%ProgramFiles%\cloudflared",
        r"%ProgramFiles%\Tailscale",
        r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
    ],
}


class Program(ABC):
    """An instance is one run."""

    name: ClassVar[str]
    patience_seconds: ClassVar[float]
    """How long it may go without an address."""
    spreading_seconds: ClassVar[float] = 0
    """How long a new address is held back. A look-up that comes before the name exists can be
    remembered as a failure for half an hour."""

    # What the host reads
    button: ClassVar[str]
    offer: ClassVar[str]
    who_reads: ClassVar[str]
    if_not_found: ClassVar[str]
    if_cut_off: ClassVar[str] = "Check the host’s internet connection."

    do_not_call_in_templates = True

    def __init__(self, path: str, port: int) -> None:
        self.path, self.port = path, port

    @classmethod
    def find(cls) -> str | None:
        folders = map(os.path.expandvars, INSTALL_FOLDERS.get(sys.platform, []))
        return shutil.which(cls.name, path=os.pathsep.join([*os.get_exec_path(), *folders]))

    def environment(self) -> dict[str, str]:
        return {**os.environ}

    @abstractmethod
    def arguments(self) -> list[str]: ...

    @abstractmethod
    def address(self, output: Sequence[str]) -> str:
        """The public name, while it is connected. Otherwise it is empty."""


class Cloudflared(Program):
    name = "cloudflared"
    patience_seconds = 60
    spreading_seconds = 10

    button = "Use Cloudflare"
    offer = "Its address is new each time. For a weekly game, use a fixed one."
    who_reads = "Cloudflare runs the tunnel and can read the traffic."
    if_not_found = (
        "A network that looked for the address too early may remember that for half an hour. "
        "They can try on mobile data. Or the host can stop the tunnel and put it online again, "
        "for a new invitation."
    )

    def __init__(self, path: str, port: int) -> None:
        super().__init__(path, port)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._metrics_port: int = free.getsockname()[1]

    def environment(self) -> dict[str, str]:
        """Without the user's own settings for it, some of which publish something else."""
        return {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}

    def arguments(self) -> list[str]:
        return [
            *("tunnel", "--config", str(EMPTY_CONFIGURATION), "--no-autoupdate"),
            *("--url", f"http://127.0.0.1:{self.port}"),
            *("--protocol", "http2"),  # QUIC fails wherever UDP is blocked
            *("--loglevel", "warn"),  # or its lines would show the address too early
            *("--metrics", f"127.0.0.1:{self._metrics_port}"),
        ]

    def address(self, output: Sequence[str]) -> str:
        try:
            self._ask("/ready")
            name = str(json.loads(self._ask("/quicktunnel"))["hostname"]).lower()
        except (OSError, HTTPException, ValueError, LookupError, TypeError):
            return ""
        return name if re.fullmatch(ADDRESS, name) else ""

    def _ask(self, path: str) -> bytes:
        with closing(HTTPConnection("127.0.0.1", self._metrics_port, ASKING_SECONDS)) as metrics:
            metrics.request("GET", path)
            reply = metrics.getresponse()
            if reply.status != 200:
                raise HTTPException(reply.status)
            return reply.read()


class Tailscale(Program):
    name = "tailscale"
    patience_seconds = 300  # the first time, it waits for the host to switch Funnel on

    button = "Use a fixed address"
    offer = "Its address is fixed, so last week’s links still work."
    who_reads = "Tailscale carries the traffic but cannot read it."
    if_not_found = "The first time, the address can take ten minutes to start working."
    if_cut_off = "Check that Tailscale is switched on, and that the host’s computer is online."

    _address = ""
    _was_connected, _ask_again_at = False, 0.0

    def arguments(self) -> list[str]:
        return ["funnel", str(self.port)]

    def address(self, output: Sequence[str]) -> str:
        """It prints the address on a line of its own. The links in its advice all have a path."""
        for line in output:
            if found := re.fullmatch(rf"https://({ADDRESS})/?", line.lower()):
                self._address = self._address or found[1]
        if self._address and time.monotonic() >= self._ask_again_at:
            self._was_connected = self._is_connected()
            self._ask_again_at = time.monotonic() + BETWEEN_STATUSES_SECONDS
        return self._address if self._was_connected else ""

    def _is_connected(self) -> bool:
        """`funnel` runs on, and says nothing, when Tailscale is switched off or has no network."""
        try:
            asked = subprocess.run(
                [self.path, "status", "--json", "--peers=false"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=5 * ASKING_SECONDS,
                **leash.APART,
            )
            status = json.loads(asked.stdout)
            return bool(status["BackendState"] == "Running" and status["Self"]["Online"])
        except (OSError, subprocess.TimeoutExpired, ValueError, LookupError, TypeError):
            return False


PROGRAMS: dict[str, type[Program]] = {program.name: program for program in (Cloudflared, Tailscale)}


def installed() -> list[type[Program]]:
    return [program for program in PROGRAMS.values() if program.find()]


def install_command() -> str:
    """For cloudflared, which needs no account. It is only ever shown."""
    if sys.platform == "darwin":
        return "brew install cloudflared"
    if sys.platform == "win32":
        return "winget install --id Cloudflare.cloudflared"
    chips = {"aarch64": "arm64", "armv7l": "armhf", "armv6l": "arm", "i686": "386"}
    package = f"cloudflared-linux-{chips.get(platform.machine(), 'amd64')}.deb"
    releases = "https://github.com/cloudflare/cloudflared/releases/latest/download"
    return f"curl -fLO {releases}/{package} && sudo dpkg -i {package}"
