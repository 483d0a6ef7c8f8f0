"""The tunnel programs: where each is found, how it is started, and how it tells its address."""

import json
import os
import platform
import re
import shutil
import socket
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import ClassVar

ADDRESS = r"[a-z0-9-]+(?:\.[a-z0-9-]+)+(?::\d+)?"
ASKING_SECONDS = 2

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
    operator: ClassVar[str]
    patience_seconds: ClassVar[float]
    """How long it may go without an address."""

    def __init__(self, port: int) -> None:
        self.port = port

    @classmethod
    def find(cls) -> str | None:
        folders = map(os.path.expandvars, INSTALL_FOLDERS.get(sys.platform, []))
        return shutil.which(cls.name, path=os.pathsep.join([*os.get_exec_path(), *folders]))

    @abstractmethod
    def arguments(self) -> list[str]: ...

    @abstractmethod
    def address(self, output: Sequence[str]) -> str:
        """The public name, while it is connected. Otherwise it is empty."""


class Cloudflared(Program):
    name = "cloudflared"
    operator = "Cloudflare"
    patience_seconds = 60

    def __init__(self, port: int) -> None:
        super().__init__(port)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._metrics_port: int = free.getsockname()[1]

    def arguments(self) -> list[str]:
        return [
            *("tunnel", "--url", f"http://127.0.0.1:{self.port}", "--no-autoupdate"),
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
    operator = "Tailscale"
    patience_seconds = 300  # the first time, it waits for the host to switch Funnel on

    _address = ""

    def arguments(self) -> list[str]:
        return ["funnel", str(self.port)]

    def address(self, output: Sequence[str]) -> str:
        """It prints the address on a line of its own. The links in its advice all have a path."""
        for line in output:
            if found := re.fullmatch(rf"https://({ADDRESS})/?", line.lower()):
                self._address = self._address or found[1]
        return self._address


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
