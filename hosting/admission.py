"""Whom a database lets in. It is read as plain SQL, since any release may have written it."""

import sqlite3
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from campaigns.keys import digest
from campaigns.models import Campaign
from hosting import data_folder, sqlite_file


class Member(NamedTuple):
    removed: bool
    is_gm: bool
    sign_outs: int
    spared: str


@dataclass(frozen=True)
class Admission:
    """An empty one vouches for nobody."""

    invitations: dict[str, str | None] = field(default_factory=dict)
    """By the campaign's key."""
    members: dict[str, Member] = field(default_factory=dict)
    """By the seat's key."""
    seat_links: dict[str, str] = field(default_factory=dict)
    """The browser that has used each, by its digest."""
    watch_links: list[str] = field(default_factory=list)
    webhooks: dict[tuple[str, str], bool] = field(default_factory=dict)
    """Whether each posts chat, by its token and thread."""
    host_sign_outs: dict[int, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict, repr=False)
    """Of the campaigns, by key. They admit nobody, so they are no part of the fingerprint."""

    @property
    def fingerprint(self) -> str:
        return digest(repr(self))


def read(file: Path) -> Admission:
    """Damage to other tables is no hindrance."""
    if not data_folder.has_content(file):  # opening an empty one would wipe the WAL beside it
        return Admission()
    try:
        with sqlite_file.reading(file) as database:
            return _read(database)
    except (sqlite3.Error, UnicodeDecodeError, KeyError):
        return Admission()


def _read(database: sqlite3.Connection) -> Admission:
    tables = {name for [name] in database.execute("SELECT name FROM sqlite_master")}

    def rows(table: str) -> list[dict[str, Any]]:
        if table not in tables:
            return []
        sqlite_file.check(database, table)
        found = database.execute(f"SELECT * FROM {table} ORDER BY id")
        names = [column[0] for column in found.description]
        return [dict(zip(names, row, strict=True)) for row in found]

    ready = Campaign.State.READY
    campaigns = {c["id"]: c for c in rows("campaigns_campaign") if c.get("state", ready) == ready}
    return Admission(
        invitations={campaign["key"]: campaign["invitation"] for campaign in campaigns.values()},
        members={
            seat["key"]: Member(
                bool(seat["removed"]),
                bool(seat["is_gm"]),
                seat.get("sign_outs", 0),
                seat.get("spared", ""),
            )
            for seat in rows("campaigns_seat")
            if seat["campaign_id"] in campaigns
        },
        seat_links={
            link["digest"]: link.get("used_by", "")
            for link in rows("campaigns_link")
            if link["seat_id"]
        },
        watch_links=[link["token"] for link in rows("watchers_watchlink")],
        webhooks={
            (webhook["token"], webhook["thread"]): webhook["chat_after"] is not None
            for webhook in rows("discord_webhook")
        },
        host_sign_outs={row["id"]: row["spared"] for row in rows("campaigns_hostsignout")},
        names={campaign["key"]: campaign["name"] for campaign in campaigns.values()},
    )
