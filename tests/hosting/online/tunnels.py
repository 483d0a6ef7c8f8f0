"""Stand-in tunnel programs. No test starts a real one, or reaches past loopback."""

import os
import shlex
import signal
import ssl
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from django.conf import settings

from hosting.online import choice, programs, tunnel
from hosting.online.sharing import sharing
from tests.services import program, wait_for
from tests.wire import Visitor

STAND_IN = Path(__file__).with_name("stand_in.py")


class Tunnels:
    """Its folder is the whole PATH of whatever looks for a tunnel."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "runs").touch()
        subprocess.run(
            [
                *(program("openssl"), "req", "-x509", "-nodes", "-subj", "/CN=localhost"),
                *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"),
                *("-keyout", folder / "key.pem", "-out", folder / "certificate.pem"),
            ],
            check=True,
            capture_output=True,
        )

    def install(self, *names):
        for name in names:
            command = shlex.join([sys.executable, "-I", str(STAND_IN), str(self.folder), name])
            (self.folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            (self.folder / name).chmod(0o755)

    @contextmanager
    def being(self, fault):
        """`stalling` gets no connection, `failing` ends at once, `stubborn` ignores SIGTERM.

        cloudflared can also be `without UDP`, and tailscale `switched off` or `without a network`.
        """
        (self.folder / fault).touch()
        yield
        (self.folder / fault).unlink()

    @property
    def runs(self):
        return [int(pid) for pid in (self.folder / "runs").read_text().split()]

    def running(self):
        return [pid for pid in self.runs if _is_alive(pid)]

    def crash(self):
        os.kill(self.runs[-1], signal.SIGKILL)

    def visitor(self, address):
        tls = ssl.create_default_context(cafile=self.folder / "certificate.pem")
        tls.check_hostname = False
        return Visitor(int(address.rpartition(":")[2]), host=address, tls=tls)

    @contextmanager
    def offered(self, port, monkeypatch, **options):
        """To the server in this process, with its waits cut short. It gives the terminal's text."""
        monkeypatch.setenv("PATH", str(self.folder))
        monkeypatch.setattr(programs, "INSTALL_FOLDERS", {})
        monkeypatch.setattr(programs, "BETWEEN_STATUSES_SECONDS", 0.2)
        monkeypatch.setattr(programs.Cloudflared, "spreading_seconds", 0.01)
        monkeypatch.setattr(choice, "_file", lambda: self.folder / "choice")
        for name in ("LOOK", "ONLINE_LOOK", "FIRST_REST", "SLOW"):
            monkeypatch.setattr(tunnel, f"{name}_SECONDS", 0.05)
        terminal = []
        with sharing.offered(replace(settings.OPTIONS, port=port, **options), terminal.append):
            yield terminal


def becomes(state, other_than=None):
    """The tunnel's status, once it is in this state."""
    return wait_for(lambda: (now := sharing.status).state == state and now != other_than and now)


def _is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
