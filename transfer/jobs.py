"""A long import or export. Its state is a folder, so that any server process can report on it."""

import asyncio
import re
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import msgspec
from django.conf import settings

from transfer import limits
from transfer.clearing import SILENCE_OF_A_DEAD_IMPORT
from web.refusals import Refused

NAME = re.compile(r"(import|export)-([0-9a-f]{16,}|demo-\w+)")
KEPT_SECONDS = 60 * 60
TIDY_SECONDS = 5 * 60
TAKE_AND_KEEP = "PRAGMA journal_mode=OFF; PRAGMA locking_mode=EXCLUSIVE; PRAGMA user_version=1"
STOPPED = "The work stopped before it was done, and nothing was changed. Try again."


class JobStatus(msgspec.Struct):
    state: Literal["working", "done", "failed"] = "working"
    done: int = 0
    total: int = 0
    outcome: str = ""
    """Why it failed, or the key of the seat that an import made."""


@dataclass(frozen=True)
class Job:
    folder: Path

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(_jobs_folder() / name)

    @property
    def file(self) -> Path:
        return self.folder / "campaign.json"

    def begin(self) -> bool:
        """False if it is already under way."""
        if self.is_working():
            return False
        self.discard()
        discard_old_jobs()
        if sum(job.is_working() for job in _all_jobs()) >= limits.JOBS_AT_ONCE:
            raise Refused("The server is busy moving other campaigns. Try again in a few minutes.")
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._log.touch(exist_ok=False)
        except FileExistsError:
            return False
        with self.discarding_on_failure():
            self.note(JobStatus())
        return True

    def status(self) -> JobStatus | None:
        has_ended = self._process_has_ended()  # first, so that the log has its last word
        try:
            # Lines are only ever added, so the last whole one is never half written.
            *lines, _ = self._log.read_bytes().split(b"\n")
            silence = time.time() - self._log.stat().st_mtime
        except FileNotFoundError:
            return None
        status = msgspec.json.decode(lines[-1], type=JobStatus) if lines else JobStatus()
        is_dead = has_ended or silence > SILENCE_OF_A_DEAD_IMPORT.total_seconds()
        if status.state == "working" and is_dead:
            return JobStatus("failed", outcome=STOPPED)
        return status

    def is_working(self) -> bool:
        status = self.status()
        return status is not None and status.state == "working"

    def report(self, done: int, total: int) -> None:
        self.note(JobStatus(done=done, total=total))

    def note(self, status: JobStatus) -> None:
        with self._log.open("ab") as log:
            log.write(msgspec.json.encode(status) + b"\n")

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        """Even a kill is noticed, by a lock of SQLite's, which any system ends with its process."""
        with closing(sqlite3.connect(self._lock)) as lock:
            try:
                lock.executescript(TAKE_AND_KEEP)
                yield
            except Refused as refused:
                self.note(JobStatus("failed", outcome=str(refused)))
            except Exception:
                self.note(JobStatus("failed", outcome=STOPPED))
                raise

    @contextmanager
    def discarding_on_failure(self) -> Iterator[None]:
        """While it is being started: what is left would fill the disk and count as under way."""
        try:
            yield
        except BaseException:
            self.discard()
            raise

    def idle_seconds(self) -> float:
        return time.time() - (self._log if self._log.exists() else self.folder).stat().st_mtime

    def discard(self) -> None:
        """File by file, so that nothing goes that a job did not make."""
        for file in (self.file, self._log, self._lock):
            with suppress(OSError):
                file.unlink()
        with suppress(OSError):
            self.folder.rmdir()

    def _process_has_ended(self) -> bool:
        """The lock has been taken, and is free."""
        with suppress(OSError, sqlite3.Error):
            if self._lock.stat().st_size:
                with closing(sqlite3.connect(self._lock, timeout=0)) as lock:
                    return bool(lock.execute("PRAGMA user_version").fetchone()[0])
        return False

    @property
    def _lock(self) -> Path:
        return self.folder / "working.lock"

    @property
    def _log(self) -> Path:
        return self.folder / "status.jsonl"


def discard_old_jobs() -> None:
    for job in _all_jobs():
        with suppress(FileNotFoundError):
            if job.idle_seconds() > KEPT_SECONDS:
                job.discard()


@asynccontextmanager
async def tidying() -> AsyncIterator[None]:
    """An export holds a campaign's secrets, so it goes on time even if no other job begins."""

    async def tidy() -> None:
        while True:
            await asyncio.sleep(TIDY_SECONDS)
            await asyncio.to_thread(discard_old_jobs)

    task = asyncio.create_task(tidy())
    try:
        yield
    finally:
        task.cancel()


def _all_jobs() -> list[Job]:
    return [Job(folder) for folder in _jobs_folder().glob("*") if NAME.fullmatch(folder.name)]


def _jobs_folder() -> Path:
    return Path(settings.OPTIONS.data_dir) / "transfers"
