"""Which tunnel the host uses. It is kept from one start to the next, though being online is not."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from hosting import data_folder
from hosting.online import programs
from hosting.online.programs import Program


def usual() -> type[Program]:
    """The last one chosen, while it is installed."""
    installed = programs.installed()
    with suppress(OSError):
        last = _file().read_text(encoding="utf-8", errors="replace").strip()
        installed.sort(key=lambda program: program.name != last)
    return next(iter(installed), programs.Cloudflared)


def remember(program: type[Program]) -> None:
    with suppress(OSError):  # a full disk is no reason to stay offline
        _file().write_text(program.name, encoding="utf-8")


def _file() -> Path:
    return Path(settings.OPTIONS.data_dir) / data_folder.TUNNEL
