"""A start in a data folder that has come to harm: it names the file and the cure."""

import shlex
import shutil

import pytest

from tests.hosting.folders import MANAGE, PAGE, Folder, sql, zero_a_page
from tests.processes import Checkroom
from tests.services import free_port, wait_for
from tests.transfer.moving import D20, as_bytes, lengthened
from tests.wire import Visitor

NAMES = "SELECT name FROM campaigns_campaign ORDER BY id"


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """A folder whose server made its backup, was played on, and was killed."""
    path = tmp_path_factory.mktemp("killed")
    with Checkroom(path, "--demo") as checkroom:
        Visitor(checkroom.port).open_link(checkroom.link("GM")).say("still in the log")
    assert (path / "checkroom.sqlite3-wal").stat().st_size
    return path


@pytest.fixture
def used(killed, tmp_path):
    return Folder(shutil.copytree(killed, tmp_path / "my data"))


def start_refused(folder):
    """It must leave every file as it was, but for the WAL's index, which holds no data."""

    def contents():
        files = (file for file in folder.path.rglob("*") if file.is_file())
        return {file: file.read_bytes() for file in files if not file.name.endswith("-shm")}

    before = contents()
    message = folder.refused("--port", free_port())
    assert contents() == before
    return message


def offered_command(message):
    [line] = (line for line in message.splitlines() if line.startswith("  checkroom restore"))
    return shlex.split(line)[1:]


def open_afresh(database):
    database.write_bytes(b"")
    sql(database, "PRAGMA journal_mode=WAL")


def cut_short(database):
    sql(database, "PRAGMA wal_checkpoint")
    database.write_bytes(database.read_bytes()[: 20 * PAGE])


def overwrite(database):
    sql(database, "PRAGMA wal_checkpoint")
    database.write_bytes(b"not a database" * 1000)


@pytest.mark.parametrize(
    ("harm", "state"),
    [
        (lambda database: database.unlink(), "missing"),
        (lambda database: database.write_bytes(b""), "empty"),
        (open_afresh, "empty"),
        (zero_a_page, "damaged"),
        (cut_short, "damaged"),
        (overwrite, "damaged"),
    ],
)
def test_a_lost_database_stops_the_start_and_the_offered_command_brings_it_back(used, harm, state):
    harm(used.database)
    message = start_refused(used)
    assert f"{used.database} is {state}" in message
    assert "holds 2 campaigns" in message
    used.do(*offered_command(message))
    used.do("host-link")
    assert sql(used.database, NAMES) == [("The Toll Bridge",), ("The Inner Gate",)]


def test_damage_is_found_without_folding_in_the_log_of_a_killed_server(used, tmp_path):
    twin = shutil.copytree(used.path, tmp_path / "twin") / used.database.name
    [[page]] = sql(twin, "SELECT rootpage FROM sqlite_master WHERE name = 'characters_skill'")
    with used.database.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))
    assert "is damaged" in start_refused(used)


def test_the_log_of_a_lost_database_outlives_every_command_and_the_restore(used):
    log = used.path / "checkroom.sqlite3-wal"
    before = log.read_bytes()
    used.database.unlink()
    assert "is missing" in used.refused("migrate", command=MANAGE)
    for command in ("backup", "export", "host-link"):
        message = used.refused(command)
    used.do(*offered_command(message))
    [kept] = used.path.glob("backups/replaced-*/*-wal")
    assert kept.read_bytes() == before


def test_the_backup_that_is_offered_is_the_newest_that_is_good(used):
    [first] = used.backups()
    good, damaged, from_later = (
        shutil.copyfile(first, first.with_name(f"{label}-{year}-01-01-000000.sqlite3"))
        for label, year in [("checkroom", 2997), ("automatic", 2998), ("automatic", 2999)]
    )
    zero_a_page(damaged)
    sql(from_later, "UPDATE django_migrations SET name = '9999_later' WHERE app = 'config'")
    used.database.unlink()
    assert offered_command(start_refused(used))[-1] == str(good)


@pytest.mark.parametrize("left", ["in-use", "checkroom.sqlite3-wal", "serving.lock"])
def test_any_trace_of_use_is_enough_even_with_no_backup(used, tmp_path, left):
    bare = Folder(tmp_path / "bare")
    bare.path.mkdir()
    for name in (left, "secret-key"):
        shutil.copyfile(used.path / name, bare.path / name)
    message = bare.refused("--port", free_port())
    assert "is missing" in message
    assert "no good backup" in message
    assert not bare.database.exists()


def test_a_first_start_that_failed_does_not_count_as_use(tmp_path):
    with Checkroom(tmp_path / "other") as other:
        assert "already in use" in Folder(tmp_path / "data").refused("--port", other.port)
    with Checkroom(tmp_path / "data") as checkroom:
        assert "checkroom:" not in checkroom.output


def test_a_campaign_can_still_be_exported_from_a_damaged_database(used):
    whole = used.exported("The Toll Bridge")
    zero_a_page(used.database, "campaigns_presence")
    assert "is damaged" in used.refused("backup")
    assert used.exported("The Toll Bridge") == whole


@pytest.mark.parametrize("name", ["checkroom.sqlite3", "checkroom.sqlite3-wal"])
def test_a_read_only_database_is_named(used, name):
    (used.path / name).chmod(0o400)
    message = start_refused(used)
    assert f"{used.path / name} is read-only" in message
    assert f"chmod u+w '{used.path / name}'" in message


@pytest.mark.parametrize("content", [b"", b" \n", bytes(67), b"\xff\xfekey"])
def test_a_ruined_key_is_named_and_left(used, content):
    (used.path / "secret-key").write_bytes(content)
    message = start_refused(used)
    assert f"{used.path / 'secret-key'} is " in message
    assert "Put back a copy of it, or delete it" in message


def test_a_missing_key_is_replaced_and_the_host_is_told_once(used):
    (used.path / "secret-key").unlink()
    assert f"{used.path / 'secret-key'} was missing" in used.do("host-link").stderr
    assert used.do("host-link").stderr == ""


def test_garbage_in_the_lock_is_named(used):
    lock = used.path / "serving.lock"
    lock.write_bytes(b"garbage" * 100)
    assert f"{lock} is damaged. It holds no data" in start_refused(used)


def test_a_second_server_is_refused_until_the_first_has_gone(used):
    with Checkroom(used.path) as first:
        said = used.refused("--port", free_port())
        assert f"already running on {used.path}" in said
        assert used.do(*shlex.split(said.splitlines()[-1])[1:]).stdout.startswith(first.url)
        assert Visitor(first.port).get("/healthz").status == 200
    with Checkroom(used.path) as second:
        assert Visitor(second.port).get("/healthz").status == 200


def test_an_import_that_was_killed_is_not_shown_as_under_way(data_dir):
    with Checkroom(data_dir) as checkroom:
        host = Visitor(checkroom.port).open_link(checkroom.link("Host link"))
        host.upload("/import/", as_bytes(lengthened(D20, 50_000)))
        wait_for(lambda: "% done" in host.get("/import/progress/").text)
        checkroom.kill()
        checkroom.start()
        assert "stopped before it was done" in host.get("/import/progress/").text
