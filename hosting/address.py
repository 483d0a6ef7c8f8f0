"""The running server's address, kept in the data folder for the commands that print links."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from hosting import data_folder

VARIABLES = ("CHECKROOM_PORT", "CHECKROOM_LAN", "CHECKROOM_PUBLIC_URL")


@contextmanager
def serving_at(url: str) -> Iterator[None]:
    _file().write_text(url, encoding="utf-8")
    try:
        yield
    finally:
        _file().unlink(missing_ok=True)


def for_links() -> str:
    """The running server's, unless this command was given an address of its own."""
    if not any(map(os.environ.get, VARIABLES)):
        with suppress(FileNotFoundError):
            return _file().read_text(encoding="utf-8")
    return str(settings.OPTIONS.url)


def _file() -> Path:
    return Path(settings.OPTIONS.data_dir) / data_folder.ADDRESS
