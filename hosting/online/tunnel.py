"""Keeps one tunnel program running, from a thread of its own."""

import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import IO, Literal

from hosting.online import leash
from hosting.online.programs import Program

LOOK_SECONDS = 0.2
ONLINE_LOOK_SECONDS = 1.0
FIRST_REST_SECONDS = 1.0
LONGEST_REST_SECONDS = 60.0
SLOW_SECONDS = 3.0
PATIENCE_ONCE_ONLINE = 5
"""Times the usual. A new start means a new address, which is worse than a wait for the Wi-Fi."""
LINES_KEPT = 50
LINES_SHOWN = 4
LINE_LENGTH = 300
SPREADING = "Its new address is nearly ready."


@dataclass(frozen=True)
class Status:
    state: Literal["off", "missing", "starting", "online", "dropped", "failed"]
    address: str = ""
    cause: str = ""
    said: tuple[str, ...] = ()
    """The program's last lines, while it is slow or once it has ended."""

    @property
    def url(self) -> str:
        return f"https://{self.address}" if self.address else ""

    @property
    def is_on_its_way(self) -> bool:
        return self.state in ("starting", "dropped")


class Tunnel:
    """One that never came up has failed. One that has been up is started again until stopped."""

    def __init__(self, program: type[Program], port: int, report: Callable[[Status], None]) -> None:
        self.program = program
        self._port, self._report = port, report
        self._status = Status("starting")
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, name="tunnel", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Returns once the program has ended."""
        self._stopping.set()
        self._thread.join()

    def _keep_running(self) -> None:
        rest = FIRST_REST_SECONDS
        while True:
            began = time.monotonic()
            cause, said = self._run_once()
            if self._status.state == "starting":
                self._tell(Status("failed", cause=cause, said=said))
                return
            self._tell(Status("dropped", cause=cause, said=said))
            if time.monotonic() - began > LONGEST_REST_SECONDS:
                rest = FIRST_REST_SECONDS
            if self._stopping.wait(rest):
                return
            rest = min(2 * rest, LONGEST_REST_SECONDS)

    def _run_once(self) -> tuple[str, tuple[str, ...]]:
        """Why it ended, and its last words."""
        name, path = self.program.name, self.program.find()
        if path is None:
            return f"{name} is not installed.", ()
        output = deque[str](maxlen=LINES_KEPT)
        try:
            run = self.program(path, self._port)
            process = subprocess.Popen(
                [sys.executable, "-I", leash.__file__, path, *run.arguments()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=run.environment(),
                **leash.APART,
            )
        except OSError as error:
            return f"{name} cannot be run ({error.strerror}).", ()
        assert process.stdin
        reader = threading.Thread(target=_read, args=[process.stdout, output], daemon=True)
        reader.start()
        with process.stdin:
            cause = self._watch(run, process, output)
        process.wait()
        reader.join(leash.GRACE_SECONDS)
        return cause, tuple(output)[-LINES_SHOWN:]

    def _watch(self, run: Program, process: subprocess.Popen[bytes], output: deque[str]) -> str:
        good_at, times, spreading = time.monotonic(), 1, run.spreading_seconds
        while process.poll() is None:
            lines = tuple(output)
            address, waited = run.address(lines), time.monotonic() - good_at
            if address and spreading:
                self._tell(replace(self._status, cause=SPREADING, said=()))
                self._stopping.wait(spreading)
                good_at, spreading, address = time.monotonic(), 0, ""
            elif address:
                good_at, times = time.monotonic(), PATIENCE_ONCE_ONLINE
                self._tell(Status("online", address))
            elif waited > (patience := times * run.patience_seconds):
                return f"{run.name} got no connection in {patience:g} seconds."
            elif waited > SLOW_SECONDS and self._status.state == "starting":
                self._tell(Status("starting", said=lines[-LINES_SHOWN:]))
            elif waited > SLOW_SECONDS and self._status.state == "online":
                cause = f"{run.name} lost its connection. {run.if_cut_off}"
                self._tell(Status("dropped", cause=cause))
            if self._stopping.wait(ONLINE_LOOK_SECONDS if address else LOOK_SECONDS):
                break
        return f"{run.name} stopped by itself."

    def _tell(self, status: Status) -> None:
        if status != self._status and not self._stopping.is_set():
            self._status = status
            self._report(status)


def _read(pipe: IO[bytes], output: deque[str]) -> None:
    with pipe:
        for line in pipe:
            if text := line.decode(errors="replace").strip():
                output.append(text[:LINE_LENGTH])
