"""A copy of this checkout on a Windows Python under wine, run through bin\\start.cmd."""

import io
import os
import pty
import re
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path
from zipfile import ZipFile

from tests.processes import ROOT, environment
from tests.services import wait_for

MOST_SECONDS = 60 * 60


class Windows:
    """Everything that it runs shares one time limit."""

    def __init__(self, folder):
        self._folder, self._ends_at = folder, time.monotonic() + MOST_SECONDS
        subprocess.run([Path(__file__).with_name("build-wine"), folder], check=True)
        self._drive = folder / "prefix/drive_c"
        self.home = self._drive / "Zoë's checkroom (1)"
        for old in self.home.glob("[!.]*"):  # .venv stays, so only a first run sets it up
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        litter = shutil.ignore_patterns(".*", "__pycache__", "tests")
        shutil.copytree(ROOT, self.home, ignore=litter, dirs_exist_ok=True)

    def close(self):
        """Ends every program of this wine's own folder."""
        server = self._folder / "debian/usr/lib/wine/wineserver"
        subprocess.run([server, "--kill"], env={"WINEPREFIX": self._folder / "prefix"})

    def wait_for(self, condition):
        return wait_for(condition, self._ends_at - time.monotonic(), every=0.5)

    def named(self, path):
        return "C:\\" + str(path.relative_to(self._drive)).replace("/", "\\")

    def install(self, name, script, *arguments):
        """A Python script as a program on PATH, made as pip makes one."""
        with ZipFile(packed := io.BytesIO(), "w") as archive:
            start = f"import sys; sys.argv[1:1] = {arguments!r}\n"
            archive.writestr("__main__.py", start + script.read_text())
        launcher = self._drive / "Python313/Lib/site-packages/pip/_vendor/distlib/t64.exe"
        program = launcher.read_bytes() + b"#!C:\\Python313\\python.exe\n" + packed.getvalue()
        (self.home / f"{name}.exe").write_bytes(program)

    def start(self, *arguments, has_python=True):
        python = [r"C:\Python313", r"C:\Python313\Library\bin"] if has_python else []
        variables = environment(
            CHECKROOM_DATA_DIR=self.named(self.home / "my data"),
            CHECKROOM_NO_BROWSER="true",
            PYTHONIOENCODING="utf-8",
            WINEPATH=";".join([*python, self.named(self.home)]),
        )
        # pip takes the wheels that were fetched for it, and none of this machine's settings.
        variables = {name: value for name, value in variables.items() if name[:4] != "PIP_"}
        variables |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": r"C:\wheels", "PIP_COMPILE": "0"}
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [self._folder / "wine", "cmd", "/c", r"bin\start.cmd", *map(str, arguments)]
        return Window(self, command, variables)

    def run(self, *arguments):
        """What a command prints. It must succeed."""
        window = self.start(*arguments)
        assert window.closes() == 0, window.output
        return window.output


class Window:
    """A console, with a keyboard."""

    def __init__(self, windows, command, variables):
        self._windows, self._read = windows, b""
        self._keyboard, terminal = pty.openpty()
        self._process = subprocess.Popen(
            command,
            cwd=windows.home,
            env=variables,
            stdin=terminal,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        os.close(terminal)
        threading.Thread(target=self._keep_reading, daemon=True).start()

    @property
    def output(self):
        return self._read.decode(errors="replace")

    @property
    def is_open(self):
        return self._process.poll() is None

    def shows(self, pattern):
        self._windows.wait_for(lambda: re.search(pattern, self.output) or self._has_stopped())
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    def press(self, key):
        os.write(self._keyboard, key.encode())

    def press_ctrl_c(self):
        """Wine passes this on as Windows' own event, to every program on the console."""
        os.killpg(self._process.pid, signal.SIGINT)

    def closes(self):
        """Its exit status, or None if it waits for a key."""
        self._windows.wait_for(self._has_stopped)
        return self._process.poll()

    def _has_stopped(self):
        return not self.is_open or "Press any key" in self.output

    def _keep_reading(self):
        while more := self._process.stdout.read1():
            self._read += more
            print(more.decode(errors="replace"), end="", flush=True)
