import re
import shutil
import signal
import socket
import stat
import sys
from contextlib import ExitStack

import pytest

from tests.processes import Checkroom, run
from tests.services import free_port, wait_for
from tests.transfer.moving import VERSION_1
from tests.wire import Visitor


def only_line(finished):
    assert (finished.returncode, finished.stdout) == (1, "")
    [line] = finished.stderr.splitlines()
    return line


@pytest.fixture(scope="module")
def serving(tmp_path_factory):
    with Checkroom(tmp_path_factory.mktemp("home") / "new" / "data") as checkroom:
        yield checkroom


def test_the_printed_host_link_lets_one_browser_make_a_campaign(serving):
    host = Visitor(serving.port).open_link(serving.link("Host link"))
    assert host.post("/new/", name="Saltmarsh", system="d20").status == 302
    assert Visitor(serving.port).get(serving.link("Host link")).status == 404


def test_host_link_prints_a_new_link_for_the_running_server(serving):
    printed = run("host-link", "--data-dir", serving.data_dir).stdout
    assert re.fullmatch(rf"{serving.url}/host/\w+/\n", printed)
    Visitor(serving.port).open_link(printed.strip().removeprefix(serving.url))


def test_host_link_takes_an_address_that_it_is_given(serving):
    printed = run("host-link", "--data-dir", serving.data_dir, "--port", 9123).stdout
    assert printed.startswith("http://127.0.0.1:9123/host/")


def test_host_link_forgets_the_address_of_a_server_that_has_stopped(data_dir):
    with Checkroom(data_dir) as checkroom:
        checkroom.process.send_signal(signal.SIGINT)
        checkroom.wait()
    assert run("host-link", "--data-dir", data_dir).stdout.startswith("http://127.0.0.1:8000/host/")


def test_healthz_answers(serving):
    assert Visitor(serving.port).get("/healthz").body == b"ok\n"


def test_static_files_need_no_extra_step(serving):
    browser = Visitor(serving.port)
    paths = re.findall(r'"(/static/[^"]+)"', browser.get("/").body.decode())
    assert {path.rpartition(".")[2] for path in paths} >= {"css", "js", "svg"}
    for path in paths:
        reply = browser.get(path)
        assert reply.status == 200
        assert len(reply.body) == int(reply.headers["Content-Length"]) > 0


def test_a_phone_gets_a_manifest_and_an_icon_for_its_home_screen(serving):
    browser = Visitor(serving.port)
    links = dict(re.findall(r'<link rel="([^"]+)" href="([^"]+)"', browser.get("/").body.decode()))
    assert browser.get(links["manifest"]).headers["Content-Type"] == "application/manifest+json"
    assert browser.get(links["apple-touch-icon"]).body.startswith(b"\x89PNG")


def test_it_takes_more_connections_than_the_256_open_files_of_a_mac(data_dir):
    script = 'ulimit -Sn 256 && exec "$0" -m config'
    with Checkroom(data_dir, command=("sh", "-c", script, sys.executable)) as checkroom:
        browser = Visitor(checkroom.port)
        with ExitStack() as held:
            for _ in range(300):
                held.enter_context(browser.connection())
            assert browser.get("/healthz").status == 200


def test_debug_is_off(serving):
    reply = Visitor(serving.port).get("/nowhere/")
    assert reply.status == 404
    assert "URLconf" not in reply.text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux answers on all of 127.0.0.0/8.")
def test_only_lan_listens_beyond_one_loopback_address(serving, data_dir):
    def answers(checkroom):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.2", checkroom.port)) == 0

    name = socket.gethostname() + ".local"
    routeless = (
        "from hosting import cli; from hosting.online import network; "
        "network.default_route_address = str; cli.main()"
    )
    with Checkroom(data_dir, "--lan", command=[sys.executable, "-c", routeless]) as lan:
        assert answers(lan)
        assert Visitor(lan.port, host=name).get("/").status == 200
    assert not answers(serving)
    assert Visitor(serving.port, host=name).get("/").status == 400


def test_an_option_wins_over_its_variable_and_ctrl_c_stops_quietly(tmp_path):
    port, unused = free_port(), tmp_path / "unused"
    options = ("--port", port, "--data-dir", tmp_path / "data")
    with Checkroom(unused, *options, port=port, CHECKROOM_PORT=free_port()) as checkroom:
        checkroom.process.send_signal(signal.SIGINT)
        assert checkroom.wait() == 0
        assert "Traceback" not in checkroom.output
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
    assert not (tmp_path / "data" / "checkroom.sqlite3-wal").exists()


def test_demo_is_added_once_and_gives_fresh_links_at_every_start(data_dir):
    with Checkroom(data_dir, "--demo") as first:
        gm = Visitor(first.port).open_link(first.link("GM"))
        lines = re.findall(r"^(GM|Player).*/seat/\w+/$", first.output, re.MULTILINE)
        assert lines == ["GM", "Player", "Player", "Player", "GM", *["Player"] * 4]
    with Checkroom(data_dir, CHECKROOM_DEMO="true") as second:
        assert second.link("GM") != first.link("GM")
        assert Visitor(second.port).open_link(second.link("GM")).room == gm.room
        assert gm.through(second.port).get(gm.room).status == 200
        campaigns = second.rows("SELECT key, system FROM campaigns_campaign ORDER BY id")
        assert [system for _, system in campaigns] == ["d20", "roll_under"]
        assert campaigns[0][0] in gm.room


def test_the_host_link_is_opened_where_there_is_a_browser_unless_told_not_to(tmp_path, data_dir):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o700)
    desktop = {"DISPLAY": ":0", "BROWSER": browser}
    with Checkroom(data_dir, "--no-browser", **desktop):
        pass
    with Checkroom(data_dir, **desktop) as checkroom:
        wait_for(lambda: opened.exists() and opened.read_text())
        assert opened.read_text().split() == [checkroom.url + checkroom.link("Host link")]


def test_a_busy_port_gets_one_clear_line(serving, tmp_path):
    line = only_line(run("--port", serving.port, "--data-dir", tmp_path))
    assert f"Port {serving.port} is already in use" in line
    assert "--port" in line


def test_an_unwritable_folder_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()  # nobody can write beneath a file, not even root
    line = only_line(run("--data-dir", tmp_path / "file" / "data"))
    assert "Cannot write to the data folder" in line
    assert "--data-dir" in line


@pytest.mark.parametrize(
    ("arguments", "variables", "words"),
    [
        (["--port", "eighty"], {}, "port must be a number from 1 to 65535"),
        (["--public-url", "https://example.org/dice"], {}, "with no path"),
        (["--workers", "0"], {}, "workers must be a number"),
        (["--workers", "2"], {}, "needs both DATABASE_URL (PostgreSQL) and REDIS_URL"),
        (["--workers", "2"], {"REDIS_URL": "redis://127.0.0.1"}, "needs both"),
        ([], {"DATABASE_URL": "mysql://me:secret@127.0.0.1/db"}, "must begin with postgres://"),
    ],
)
def test_a_bad_option_gets_one_clear_line(tmp_path, arguments, variables, words):
    line = only_line(run(*arguments, CHECKROOM_DATA_DIR=tmp_path, **variables))
    assert words in line
    assert "secret" not in line


def test_a_database_that_is_down_gets_one_clear_line(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgres://me:secret@127.0.0.1:{closed.getsockname()[1]}/db"
        line = only_line(run("--port", free_port(), "--data-dir", tmp_path, DATABASE_URL=url))
    assert "The database cannot be used" in line
    assert "secret" not in line


def test_the_data_folder_is_private_even_if_it_was_there_before(serving, tmp_path):
    shutil.copyfile(VERSION_1 / "checkroom.db", tmp_path / "checkroom.sqlite3")
    (tmp_path / "checkroom.sqlite3").chmod(0o644)
    tmp_path.chmod(0o755)
    assert run("host-link", "--data-dir", tmp_path).returncode == 0
    for folder in (serving.data_dir, tmp_path):
        paths = [folder, folder / "secret-key", folder / "checkroom.sqlite3"]
        assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o600, 0o600]


def test_a_folder_that_all_users_share_is_refused_and_left_as_it_was(tmp_path):
    tmp_path.chmod(0o1777)
    assert "shared by all users" in only_line(run("--data-dir", tmp_path))
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777
    assert list(tmp_path.iterdir()) == []


def test_runserver_serves_pages_and_sockets(tmp_path):
    with Checkroom(tmp_path, "runserver", command=(sys.executable, "manage.py")) as checkroom:
        gm = Visitor(checkroom.port).open_link(checkroom.link("Host link"))
        gm.room = gm.post("/new/", name="Saltmarsh", system="d20").headers["Location"]
        with gm.listen() as page:
            gm.say("testing")
            page.hears("testing")
