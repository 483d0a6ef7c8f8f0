"""Sets up .venv, and starts Checkroom or its tests in it. Each shell's scripts only find a Python.

It runs before anything is installed, so it uses the standard library alone.
"""

import os
import signal
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
INSTALLED = VENV / "requirements.txt"

SLOW_TESTS = ("browser", "faults", "hosting", "transfer", "upgrading", "secrets", "*_machine.py")


def set_up(*files: str) -> None:
    """Installs these pinned files, or all that the tests need, unless they are there already."""
    paths = [ROOT / file for file in files or ["requirements.txt"]]
    wanted, runs = _pins(*paths), _venv_runs("")
    if runs and INSTALLED.exists() and wanted <= _pins(INSTALLED):
        return
    if not runs:
        _require_replaceable()
    print("Setting up .venv. This happens once, and can take a minute.", file=sys.stderr)
    try:
        INSTALLED.unlink(missing_ok=True)
        if not _venv_runs("import pip"):  # one that works keeps the Python that made it
            _step(sys.executable, "-m", "venv", VENV, *([] if runs else ["--clear"]))
        install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        _step(PYTHON, *install, *(f"--requirement={path}" for path in paths))
        INSTALLED.write_text("".join(f"{pin}\n" for pin in sorted(wanted)), encoding="utf-8")
    except (OSError, subprocess.CalledProcessError) as error:
        cause = error if isinstance(error, OSError) else "The lines above say why"
        sys.exit(
            f"checkroom: Setting up failed. {cause}.\n"
            "The first start needs the internet, and a folder that you may write to."
        )


def start(*arguments: str) -> NoReturn:
    """It stays in the user's folder, so relative paths hold."""
    needs_drivers = os.environ.get("DATABASE_URL") or os.environ.get("REDIS_URL")
    set_up("requirements-serving.txt", *(["requirements-workers.txt"] if needs_drivers else []))
    os.environ["PYTHONPATH"] = str(ROOT)
    _become_python("-P", "-m", "config", *arguments)


def test(*arguments: str) -> NoReturn:
    set_up()
    os.chdir(ROOT)
    os.environ["PYTHONUTF8"] = "1"  # the tests' own files are UTF-8 on Windows too
    _become_python("-m", "pytest", *for_pytest(*arguments))


def for_pytest(*arguments: str) -> list[str]:
    """Every core, unless tests are named. The user's own options come last, so a `-n` wins."""
    ours = ["--dist", "worksteal", "-n", "0" if _names_tests(arguments) else "auto"]
    if arguments[:1] == ("--quick",):
        left_out = (f"--ignore-glob=tests/{slow}" for slow in SLOW_TESTS)
        return [*ours, "-m", "not walk", *left_out, *arguments[1:]]
    return [*ours, *arguments]


def _names_tests(arguments: tuple[str, ...]) -> bool:
    return any(
        ROOT / "tests" in (ROOT / word).resolve().parents
        for before, word in pairwise(("", *arguments))
        if not before.startswith(("--ignore", "--deselect")) or "=" in before
    )


def _require_replaceable() -> None:
    """Only a virtual environment that is really here is ours to empty."""
    is_ours = (VENV / "pyvenv.cfg").exists() and VENV.resolve() == VENV
    if not is_ours and any(VENV.glob("*")):
        sys.exit(f"checkroom: {VENV} has no Python that runs. Move it away, and try again.")


def _pins(*files: Path) -> set[str]:
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return {line for line in lines if line and not line.startswith("#")}


def _venv_runs(code: str) -> bool:
    try:
        return subprocess.run([PYTHON, "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def _step(*command: str | Path) -> None:
    subprocess.run(command, stdout=sys.stderr, check=True)


def _become_python(*arguments: str) -> NoReturn:
    if sys.platform != "win32":
        os.execv(PYTHON, [PYTHON, *arguments])
    # Windows has no exec. The program hears Ctrl+C too, and is waited for while it backs up.
    for key in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(key, lambda *_: None)
    sys.exit(subprocess.call([PYTHON, *arguments]))


if __name__ == "__main__":
    try:
        {"setup": set_up, "start": start, "test": test}[sys.argv[1]](*sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit("checkroom: Stopped before it was set up. The next start carries on.")
