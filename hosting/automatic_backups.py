"""The backups that a server on SQLite makes unasked, and thins out. It deletes no others."""

import logging
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from campaigns.models import Link, Presence, Receipt
from hosting import backups, data_folder, files, sqlite_file
from web.refusals import Refused

log = logging.getLogger(__name__)

LABEL = "automatic"
RECENT = 5
OLDER = {"%Y-%m-%d": 7, "%G-%V": 4, "%Y-%m": 12}
"""The last backup of so many days, weeks and months. Only those that have one are counted."""

NOT_PLAY = {"sqlite_sequence", *(model._meta.db_table for model in (Link, Presence, Receipt))}
"""These tables change when the server merely starts or runs."""

DEAD_DRAFT_SECONDS = 60 * 60

failure = ""
"""Why the last try failed. In memory: the disk may be full, and SQLite has only one server."""


def back_up_if_changed() -> None:
    """A failure is for the host to hear of, and never stops play."""
    global failure
    try:
        _discard_dead_drafts()
        made = _ours()
        if not made or _differs_from(made[0]):
            _require_room()
            _thin_out(sparing=backups.back_up(label=LABEL))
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


def _differs_from(backup: Path) -> bool:
    """Row by row, within SQLite, so no way of changing a campaign can be overlooked."""
    # A backup that cannot be read is no longer a copy.
    with suppress(sqlite3.Error), closing(sqlite3.connect("", uri=True)) as both:
        live = sqlite_file.uri(sqlite_file.live(), "rw")  # which does not make a missing one
        both.execute("ATTACH ? AS live", [live])
        both.execute("ATTACH ? AS copy", [sqlite_file.uri(backup, "ro")])
        names = both.execute("SELECT name FROM live.sqlite_master WHERE type = 'table'")
        pairs = [(f'live."{name}"', f'copy."{name}"') for [name] in names if name not in NOT_PLAY]
        # Counting comes first, as it is quick and notices any evening's play.
        questions = [
            *(f"SELECT count(*) FROM {a} EXCEPT SELECT count(*) FROM {b}" for a, b in pairs),
            *(f"SELECT * FROM {a} EXCEPT SELECT * FROM {b} ORDER BY 1" for a, b in pairs),
        ]
        return any(both.execute(f"{question} LIMIT 1").fetchall() for question in questions)
    return True


def _require_room() -> None:
    """A backup must not take the room that the next roll needs."""
    live = sqlite_file.live()
    size = sum(file.stat().st_size for file in sqlite_file.files_of(live) if file.exists())
    disk = backups.folder() if backups.folder().exists() else live.parent
    if shutil.disk_usage(disk).free < 2 * size:
        raise Refused(f"The disk that holds {disk} is nearly full. Free some room.")


def _thin_out(sparing: Path) -> None:
    """The one just made is spared by name, since a clock can go back."""
    made = _ours()
    kept = {sparing, *made[:RECENT]}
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
