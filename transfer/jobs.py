"""A long import or export. Its state is a folder, so that any server process can report on it."""

import asyncio
import shutil
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import msgspec
from django.conf import settings

from transfer import limits
from transfer.clearing import SILENCE_OF_A_DEAD_IMPORT
from web.refusals import Refused

KEPT_SECONDS = 60 * 60
TIDY_SECONDS = 5 * 60
STOPPED = "The work stopped before it was done, and nothing was changed. Try again."


class Status(msgspec.Struct):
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
            self.folder.mkdir(mode=0o700, parents=True)
        except FileExistsError:
            return False
        with self.discarding_on_failure():
            self.note(Status())
        return True

    def status(self) -> Status | None:
        try:
            # Lines are only ever added, so the last whole one is never half written.
            *lines, _ = self._log.read_bytes().split(b"\n")
            silence = time.time() - self._log.stat().st_mtime
        except FileNotFoundError:
            return None
        status = msgspec.json.decode(lines[-1], type=Status) if lines else Status()
        if status.state == "working" and silence > SILENCE_OF_A_DEAD_IMPORT.total_seconds():
            return Status("failed", outcome=STOPPED)
        return status

    def is_working(self) -> bool:
        status = self.status()
        return status is not None and status.state == "working"

    def report(self, done: int, total: int) -> None:
        self.note(Status(done=done, total=total))

    def note(self, status: Status) -> None:
        with self._log.open("ab") as log:
            log.write(msgspec.json.encode(status) + b"\n")

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except Refused as refused:
            self.note(Status("failed", outcome=str(refused)))
        except Exception:
            self.note(Status("failed", outcome=STOPPED))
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
        shutil.rmtree(self.folder, ignore_errors=True)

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
    return [Job(folder) for folder in _jobs_folder().glob("*")]


def _jobs_folder() -> Path:
    return Path(settings.OPTIONS.data_dir) / "transfers"
