"""One campaign is slow or huge, and the room next door keeps rolling."""

import itertools
import sqlite3
from contextlib import ExitStack, closing

from hosting.pages import LONG_THREADS, QUICK_THREADS
from tests.faults.game import SEATS
from tests.services import wait_for
from tests.wire import Visitor
from transfer.jobs import Job

MORE_THAN_THE_THREADS = 2 * (QUICK_THREADS + LONG_THREADS)
HTMX = {"HX-Request": "true"}


def old_campaign(server, entries):
    """The GM of the other demo campaign, after one real roll there was copied so many times."""
    gm = Visitor(server.port).open_link(server.link("GM, The Inner Gate"))
    gm.say("/r 3d6")
    with closing(sqlite3.connect(server.data_dir / "checkroom.sqlite3", timeout=20)) as database:
        columns = [row[1] for row in database.execute("PRAGMA table_info(campaigns_entry)")]
        copied = ", ".join(f'"{name}"' for name in columns if name not in ("id", "key"))
        with database:
            database.execute(
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
                f"INSERT INTO campaigns_entry (key, {copied}) SELECT printf('%016x', i), {copied} "
                "FROM n, (SELECT * FROM campaigns_entry ORDER BY id DESC LIMIT 1)",
                [entries],
            )
    return gm


def keep_rolling(game, job_pattern):
    """Until the work is done. Each roll must succeed at its first try, and reach the GM.

    No clock judges it. One roll must begin after the first rows and end before the last, which
    fails only if rolls wait for the work, however fast or busy the machine is.
    """
    [folder] = (game.servers[0].data_dir / "transfers").glob(job_pattern)
    job, players = Job(folder), itertools.cycle(SEATS[1:])

    def roll_and_look():
        assert game.roll(next(players)).status == 204
        return job.status()

    wait_for(lambda: job.status().done or not job.is_working(), seconds=600)
    after = roll_and_look()
    assert after.done < after.total, "the roll waited for the work"
    wait_for(lambda: roll_and_look().state != "working", seconds=600, every=0.5)
    assert job.status().state == "done"
    game.verify()


def test_slow_uploads_hold_up_no_roll_and_still_arrive(laptop):
    form, talker = b"text=slowly+does+it", laptop.browsers["Quill"]
    headers = HTMX | {
        "Content-Type": "application/x-www-form-urlencoded",
        "Content-Length": str(len(form)),
    }
    uploads = [
        talker.begin("POST", f"{talker.room}line/", form[:5], headers)
        for _ in range(MORE_THAN_THE_THREADS)
    ]
    assert laptop.roll("Ilse").status == 204
    laptop.verify()
    for upload in uploads:
        upload.send(form[5:])
        assert talker.finish(upload).status == 204
    laptop.verify()


def test_slow_downloads_hold_up_no_roll_and_still_arrive(laptop):
    gm = old_campaign(laptop.servers[0], 40_000)
    gm.get(f"{gm.room}export/")
    wait_for(lambda: "HX-Redirect" in gm.get(f"{gm.room}export/progress/", HTMX).headers)
    whole = gm.get(f"{gm.room}export/download/").body
    assert len(whole) > 5_000_000, "more than the kernel will buffer"
    with ExitStack() as stack:
        downloads = [
            stack.enter_context(
                closing(gm.begin("GET", f"{gm.room}export/download/"))
            ).getresponse()
            for _ in range(MORE_THAN_THE_THREADS)
        ]
        assert laptop.roll("Ilse").status == 204
        laptop.verify()
        assert downloads[0].read() == whole


def test_other_rooms_keep_rolling_while_200_000_entries_are_exported_and_imported(laptop):
    [server] = laptop.servers
    gm = old_campaign(server, 200_000)
    assert gm.get(f"{gm.room}export/").status == 302
    keep_rolling(laptop, "export-*")
    exported = gm.get(f"{gm.room}export/download/").body

    host = Visitor(server.port).open_link(server.link("Host link"))
    assert host.upload("/import/", exported).status == 302
    keep_rolling(laptop, "import-*")
    arrived = host.get("/import/progress/")
    assert arrived.status == 302, arrived.text
    counts = server.rows(
        "SELECT COUNT(*) FROM campaigns_entry WHERE kind = 'dice' GROUP BY campaign_id"
    )
    assert counts == [(200_001,), (200_001,)]
