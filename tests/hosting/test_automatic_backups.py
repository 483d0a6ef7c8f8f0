import os
import shutil
import signal
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from hosting import automatic_backups, backups, restoring, sqlite_file, upkeep
from hosting.automatic_backups import back_up_if_changed
from hosting.templatetags.backups import last_backup
from tests.hosting.folders import Folder, sql
from tests.processes import Checkroom
from tests.services import wait_for
from tests.wire import Visitor

ENTRIES = "SELECT count(*) FROM campaigns_entry"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=datetime(2031, 3, 3, 12, tzinfo=UTC))
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def live(tmp_path, monkeypatch):
    """A database that has been played in, as the one to back up."""
    folder = Folder(tmp_path / "data").play_in()
    monkeypatch.setattr(sqlite_file, "live", lambda: folder.database)
    monkeypatch.setattr(backups, "folder", lambda: folder.path / "backups")
    monkeypatch.setattr(connection, "vendor", "sqlite")
    monkeypatch.setattr(automatic_backups, "failure", "")
    return folder


def change(folder):
    sql(folder.database, "UPDATE campaigns_campaign SET revision = revision + 1")


def stop(checkroom, how=signal.SIGINT):
    checkroom.process.send_signal(how)
    assert checkroom.wait() == 0


def test_a_server_backs_up_at_its_start_and_stop_but_only_what_has_changed(tmp_path):
    folder = Folder(tmp_path)
    with Checkroom(tmp_path, "--demo") as checkroom:
        [first] = folder.backups()
        Visitor(checkroom.port).open_link(checkroom.link("GM")).say("before the crash")
    with Checkroom(tmp_path, "--demo") as checkroom:
        [second] = {*folder.backups()} - {first}
        Visitor(checkroom.port).open_link(checkroom.link("GM")).say("good night")
        stop(checkroom)
    [third] = {*folder.backups()} - {first, second}
    [[before]] = sql(first, ENTRIES)
    assert (sql(second, ENTRIES), sql(third, ENTRIES)) == ([(before + 1,)], [(before + 2,)])
    with Checkroom(tmp_path, "--demo") as checkroom:
        stop(checkroom)
    assert len(folder.backups()) == 3


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP])
def test_a_service_manager_or_a_closed_terminal_leaves_a_last_backup_too(data_dir, how):
    with Checkroom(data_dir, "--demo") as checkroom:
        Visitor(checkroom.port).open_link(checkroom.link("GM")).say("good night")
        stop(checkroom, how)
    assert len(Folder(data_dir).backups()) == 2


def test_the_rounds_go_on_while_it_serves(data_dir):
    script = (
        "import datetime, django; django.setup(); from hosting import cli, upkeep;"
        "upkeep.ROUND_SECONDS, upkeep.BETWEEN_BACKUPS = 0.1, datetime.timedelta(); cli.main()"
    )
    hurried = {"command": (sys.executable, "-c", script), "CHECKROOM_DEMO": True}
    with Checkroom(data_dir, DJANGO_SETTINGS_MODULE="config.settings", **hurried) as checkroom:
        Visitor(checkroom.port).open_link(checkroom.link("GM")).say("a day later")
        wait_for(lambda: len(list(data_dir.glob("backups/automatic-*"))) > 1)


def test_only_the_host_sees_the_last_backup_and_a_failure_which_stops_no_play(data_dir):
    folder = Folder(data_dir)
    with Checkroom(data_dir, "--demo") as checkroom:
        page = Visitor(checkroom.port).open_link(checkroom.link("Host link")).get("/")
        [made] = folder.backups()
        made_at = backups.made_at(made).isoformat()
        assert f'Last backup: <time datetime="{made_at}"' in page.body.decode()
        assert "failed" not in page.text
    shutil.rmtree(data_dir / "backups")
    (data_dir / "backups").touch()
    with Checkroom(data_dir, "--demo") as checkroom:
        host = Visitor(checkroom.port).open_link(checkroom.link("Host link"))
        assert f"backup failed. {data_dir / 'backups'}: File exists." in host.get("/").text
        gm = Visitor(checkroom.port).open_link(checkroom.link("GM"))
        gm.say("play goes on")
        assert "backup" not in gm.get("/").text
    assert "The automatic backup failed" in checkroom.output


def test_any_changed_value_counts_and_so_does_a_last_backup_that_is_ruined(live):
    back_up_if_changed()
    back_up_if_changed()
    assert len(live.backups()) == 1
    sql(live.database, "UPDATE characters_skill SET name = upper(name) WHERE id = 1")
    back_up_if_changed()
    assert len(live.backups()) == 2
    backups.listed()[0].write_bytes(b"ruined" * 1000)
    back_up_if_changed()
    assert len(live.backups()) == 3


def test_a_running_server_backs_up_daily_and_tries_again_at_each_round(live, clock, monkeypatch):
    chores = upkeep.Upkeep()

    def backups_after(**time):
        clock.now += timedelta(**time)
        change(live)
        chores.back_up_if_due()
        return len(live.backups())

    assert [backups_after(hours=hours) for hours in (0, 23, 1, 1)] == [1, 1, 2, 2]
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
        assert backups_after(days=3) == 2
        assert "nearly full" in automatic_backups.failure
    assert backups_after(hours=1) == 3
    assert automatic_backups.failure == ""


def test_years_of_backups_thin_out_to_a_bounded_set_and_others_stay(live, clock):
    by_hand = [backups.back_up(), backups.back_up(label="before-migration")]
    by_hand.append(backups.back_up(backups.folder() / "automatic-keep.sqlite3"))
    for hours in range(12, 2 * 365 * 24, 12):
        then = clock.now - timedelta(hours=hours)
        (backups.folder() / f"automatic-{then:%Y-%m-%d-%H%M%S}.sqlite3").touch()
    back_up_if_changed()
    assert all(path.exists() for path in by_hand)
    kept = [backups.made_at(path) for path in backups.listed() if path not in by_hand]
    assert [f"{time:%m-%d %H}" for time in kept] == [
        *("03-03 12", "03-03 00", "03-02 12", "03-02 00", "03-01 12"),
        *("02-28 12", "02-27 12", "02-26 12", "02-25 12", "02-23 12", "02-16 12"),
        *("01-31 12", "12-31 12", "11-30 12", "10-31 12", "09-30 12"),
        *("08-31 12", "07-31 12", "06-30 12", "05-31 12", "04-30 12"),
    ]


def test_neither_a_long_break_nor_many_restarts_push_out_the_older_ones(live, clock):
    back_up_if_changed()
    [old] = live.backups()
    clock.now += timedelta(days=1000)
    for _ in range(8):
        clock.now += timedelta(minutes=1)
        change(live)
        back_up_if_changed()
    assert len(live.backups()) == automatic_backups.RECENT + 1
    assert old.exists()


def test_a_clock_that_went_back_does_not_cost_the_newest_backup(live, clock):
    backups.folder().mkdir()
    for year in range(2040, 2060):
        (backups.folder() / f"automatic-{year}-01-01-000000.sqlite3").touch()
    back_up_if_changed()
    assert backups.made_at(restoring.newest_good()) == clock.now


def test_a_backup_from_a_clock_that_was_fast_is_not_taken_for_the_newest(live, clock):
    today = clock.now
    clock.now += timedelta(days=400)
    back_up_if_changed()
    for week in range(10):
        clock.now = today + timedelta(weeks=week)
        change(live)
        back_up_if_changed()
        assert backups.made_at(restoring.newest_good()) == clock.now
        assert last_backup()["made_at"] == clock.now
    made = live.backups()
    clock.now += timedelta(hours=1)
    back_up_if_changed()
    assert live.backups() == made


def test_backups_that_were_moved_away_and_back_keep_their_place(live, clock, tmp_path):
    for _ in range(3):
        backups.back_up()
    away = backups.folder().rename(tmp_path / "away")
    clock.now += timedelta(days=1)
    newest = backups.back_up()
    shutil.copytree(away, backups.folder(), dirs_exist_ok=True)
    assert restoring.newest_good() == newest


def test_a_database_that_is_damaged_in_play_is_reported_and_replaces_no_backup(live):
    back_up_if_changed()
    good = live.backups()
    with live.database.open("r+b") as file:
        file.seek(-8 * 4096, os.SEEK_END)
        file.write(bytes(8 * 4096))
    back_up_if_changed()
    assert "the database is damaged" in automatic_backups.failure
    assert live.backups() == good


def test_the_draft_of_a_killed_backup_goes_and_one_being_written_stays(live):
    backups.folder().mkdir()
    dead, growing = (backups.folder() / f".checkroom-{name}.partial" for name in "ab")
    dead.touch()
    growing.touch()
    os.utime(dead, (0, 0))
    back_up_if_changed()
    assert (dead.exists(), growing.exists()) == (False, True)


def test_a_backup_by_hand_cannot_take_a_name_that_would_be_thinned_out(tmp_path):
    folder = Folder(tmp_path / "data").play_in()
    name = folder.path / "backups" / "automatic-2020-01-01-000000.sqlite3"
    assert "Choose another name" in folder.refused("backup", name)
