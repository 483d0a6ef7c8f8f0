"""What goes for good: a deleted campaign's text, and old receipts."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.db.models import F

from campaigns.models import Receipt
from history import digests
from history.models import Words
from hosting import automatic_backups, upkeep
from tests.history.play import found, say
from tests.hosting.folders import MANAGE, Folder, sql
from tests.processes import Checkroom
from tests.tables import d20_table
from tests.wire import Visitor
from transfer import erasing

SECRET = "the captain is the smuggler"


def files_with_the_secret(path):
    files = path.glob("checkroom.sqlite3*")
    return [file.name for file in files if SECRET.encode() in file.read_bytes()]


def test_after_delete_a_secret_roll_is_in_none_of_the_databases_files(data_dir):
    with Checkroom(data_dir, "--demo") as checkroom:
        gm = Visitor(checkroom.port).open_link(checkroom.link("GM"))
        gm.say(f"/sr d20 # {SECRET}")
        checkroom.rows("PRAGMA wal_checkpoint")
        gm.say(f"/sr d20 # {SECRET}")
        assert len(files_with_the_secret(data_dir)) == 2
        assert gm.act("settings/delete/", confirmation="The Toll Bridge").status == 200
        assert files_with_the_secret(data_dir) == []
        assert Visitor(checkroom.port).open_link(checkroom.link("GM, The Inner")).room


@pytest.mark.sqlite_only
def test_deleted_words_leave_the_search_index_too(transactional_db, monkeypatch):
    monkeypatch.setattr(digests, "BLOCK", 2)
    word, folder = "ξψω", Path(connection.settings_dict["NAME"]).parent  # one trigram
    kept, gone = d20_table("Kept"), d20_table("Gone")
    for table, text in ((kept, "bell"), (gone, word)):
        for _ in range(9):
            say(table.player, text)
        assert len(found(table.gm, q=text)) == 9
    gone.gm.do("delete-campaign", confirmation="Gone")
    # The index stores a term without what it shares with the one before.
    assert not any(word[1:].encode() in file.read_bytes() for file in folder.glob("test.sqlite3*"))
    assert len(found(kept.gm, q="bell")) == 9


@pytest.mark.sqlite_only
def test_the_index_is_kept_up_and_cleared_though_the_file_is_rewritten_before_each_step(
    transactional_db, dice, monkeypatch
):
    def rewrite_first(execute, statement, *rest):
        if statement.startswith("BEGIN"):
            sql(connection.settings_dict["NAME"], "VACUUM")
        return execute(statement, *rest)

    monkeypatch.setattr(digests, "BLOCK", 2)
    dice.always(4)
    table = d20_table("Gone")
    say(table.player, "1d6 # bell")
    rolled = table.campaign.entries.latest("pk")
    say(table.player, "Filler")
    with connection.execute_wrapper(rewrite_first):
        assert len(found(table.gm, q="bell")) == 1
        table.gm.do("void", rolled)
        say(table.player, "Filler")
        assert found(table.gm, q="bell voided")
        assert "voided" in Words.objects.get(pk=rolled.pk).players
        table.gm.do("delete-campaign", confirmation="Gone")
    assert not Words.objects.exists()


@pytest.fixture
def owed(tmp_path, monkeypatch):
    """Deleted text that was left in place, as a build of SQLite may do."""
    folder = Folder(tmp_path / "data").play_in()
    sql(folder.database, "PRAGMA journal_mode=WAL")
    leave = ("PRAGMA secure_delete=OFF", f"CREATE TABLE t AS SELECT '{SECRET}' a", "DELETE FROM t")
    sql(folder.database, *leave)
    monkeypatch.setattr(connection, "vendor", "sqlite")
    monkeypatch.setattr(erasing, "_database", lambda: folder.database)
    erasing.owe()
    return folder


def test_a_long_read_puts_erasing_off_and_does_not_cancel_it(owed, monkeypatch):
    monkeypatch.setattr(erasing, "PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(owed.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM t").fetchall()
        erasing.erase_if_owed()
    assert (owed.path / "erasing-owed").exists()
    erasing.erase_if_owed()
    assert files_with_the_secret(owed.path) == []
    assert not (owed.path / "erasing-owed").exists()


def test_a_large_database_is_rewritten_at_the_next_start_and_not_in_play(owed, monkeypatch):
    monkeypatch.setattr(erasing, "QUICK_BYTES", 1000)
    erasing.erase_if_owed()
    assert files_with_the_secret(owed.path) == ["checkroom.sqlite3"]
    erasing.erase_if_owed(in_play=False)
    assert files_with_the_secret(owed.path) == []


@pytest.mark.parametrize(("invitation", "left"), [("NULL", 1), ("invitation", 2)])
def test_an_upgrade_finishes_a_deleting_that_was_under_way_and_no_other(tmp_path, invitation, left):
    folder = Folder(tmp_path / "data").play_in()
    sql(
        folder.database,
        "UPDATE campaigns_seat SET removed = 1 WHERE campaign_id = 1",
        f"UPDATE campaigns_campaign SET invitation = {invitation}",
    )
    folder.do("host-link")
    assert sql(folder.database, "SELECT state FROM campaigns_campaign") == [("ready",)] * left


def test_a_receipt_guards_a_retry_for_weeks_and_then_goes(transactional_db, dice, monkeypatch):
    monkeypatch.setattr(automatic_backups, "back_up_if_changed", lambda: None)
    table = d20_table()

    def pass_days(days):
        Receipt.objects.update(created_at=F("created_at") - timedelta(days))
        upkeep.Upkeep().do_round()

    table.player.do("send-line", text="once", token="first")
    entries = table.campaign.entries.count()
    pass_days(29)
    table.player.do("send-line", text="once", token="first")
    assert table.campaign.entries.count() == entries
    table.player.do("send-line", text="later", token="second")
    pass_days(2)
    assert [receipt.token for receipt in Receipt.objects.all()] == ["second"]


def test_a_commit_is_flushed_to_the_drive_and_deleted_rows_are_overwritten(tmp_path):
    script = (
        "from django.db import connection as c;"
        "print([c.cursor().execute(f'PRAGMA {p}').fetchone()[0]"
        " for p in ('synchronous', 'fullfsync', 'secure_delete')])"
    )
    shell = Folder(tmp_path).do("shell", "-v0", "-c", script, command=MANAGE)
    assert shell.stdout == "[2, 1, 1]\n"
