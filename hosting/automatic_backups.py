"""The backups that a server on SQLite makes unasked, and thins out. It deletes no others."""

import logging
import shutil
import time
from pathlib import Path

from hosting import backups, data_folder, files, sqlite_file
from web.refusals import Refused

log = logging.getLogger(__name__)

LABEL = "automatic"
RECENT = 5
OLDER = {"%Y-%m-%d": 7, "%G-%V": 4, "%Y-%m": 12}
"""The last backup of so many days, weeks and months. Only those that have one are counted."""

DEAD_DRAFT_SECONDS = 60 * 60

failure = ""
"""Why the last try failed. In memory: the disk may be full, and SQLite has only one server."""


def back_up_if_changed() -> None:
    """A failure is for the host to hear of, and never stops play."""
    global failure
    try:
        _discard_dead_drafts()
        made = _ours()
        if not made or backups.is_outdated(made[0]):
            _require_room()
            backups.back_up(label=LABEL)
            _thin_out()
    except Refused as refused:
        failure = str(refused)
    except OSError as error:
        failure = f"{error.filename or backups.folder()}: {error.strerror}."
    else:
        failure = ""
        return
    log.error("The automatic backup failed. %s", failure)


def _ours() -> list[Path]:
    return [backup for backup in backups.listed() if _has_our_name(backup)]


def would_be_thinned(path: Path) -> bool:
    return _has_our_name(path) and path.parent.resolve() == backups.folder().resolve()


def _has_our_name(path: Path) -> bool:
    named = data_folder.DATED.fullmatch(path.name)
    return named is not None and named["label"] == LABEL


def _require_room() -> None:
    """A backup must not take the room that the next roll needs."""
    live = sqlite_file.live()
    size = sum(file.stat().st_size for file in sqlite_file.files_of(live) if file.exists())
    disk = backups.folder() if backups.folder().exists() else live.parent
    if shutil.disk_usage(disk).free < 2 * size:
        raise Refused(f"The disk that holds {disk} is nearly full. Free some room.")


def _thin_out() -> None:
    made = _ours()
    kept = {*made[:RECENT]}
    for period, count in OLDER.items():
        last_of = {f"{backups.made_at(one):{period}}": one for one in reversed(made)}
        kept.update(list(last_of.values())[-count:])
    for one in made:
        if one not in kept:
            one.unlink(missing_ok=True)


def _discard_dead_drafts() -> None:
    """What a process left that was killed while backing up."""
    for draft in backups.folder().glob(f"{files.DRAFT_PREFIX}*{files.DRAFT_SUFFIX}*"):
        if time.time() - draft.stat().st_mtime > DEAD_DRAFT_SECONDS:
            draft.unlink()
