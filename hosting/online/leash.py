"""Runs the command that it is given, and ends it when standard input closes.

The server holds the other end of that pipe. So however the server ends, by a closed terminal or
even `kill -9`, no tunnel is left open to its port.
"""

import os
import signal
import subprocess
import sys
import threading
from typing import Any

GRACE_SECONDS = 2

if sys.platform == "win32":
    APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NO_WINDOW}  # a console of its own
else:
    APART: dict[str, Any] = {"start_new_session": True}
"""For `Popen`. Ctrl+C then reaches only the server, which does not take it for a tunnel's crash."""


def main(command: list[str]) -> int:
    # Left to itself, SIGTERM would end the leash and leave the program.
    is_terminated = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: is_terminated.set())
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"{command[0]} cannot be run ({error.strerror}).")
    signal.signal(signal.SIGTERM, lambda *_: program.kill())
    if is_terminated.is_set():  # while the program was being started
        program.kill()
    threading.Thread(target=_end_with_the_server, args=[program], daemon=True).start()
    try:
        return program.wait()
    finally:
        program.kill()


def _end_with_the_server(program: subprocess.Popen[bytes]) -> None:
    os.read(sys.stdin.fileno(), 1)
    program.terminate()
    try:
        program.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        program.kill()  # cloudflared would wait half a minute for the table's open sockets


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
