"""A restore takes play back in time, and lets back in nobody who was shut out."""

import json
import re
import shlex
import shutil
import sys
from types import SimpleNamespace

import pytest
from django.utils import timezone

from campaigns.actions.signing_out import EPOCH
from tests.hosting.folders import Folder, sql, zero_a_page
from tests.processes import ROOT, Checkroom
from tests.transfer.moving import VERSION_1
from tests.wire import Visitor

RELEASED = ROOT / "tests/upgrading/released/sqlite"
WEBHOOK = "https://discord.com/api/webhooks/1/" + "a" * 30
PEOPLE = {"GM", "Ana", "Ben", "Cy", "Dee", "Dee as a GM"}
ALL = PEOPLE | {"invitation", "watch link", "link for Ana", "link for Ben", "webhook", "chat"}


class Table:
    """A campaign on a real server, with every way in that there is."""

    def __init__(self, server, host, name):
        self.server, self.gm, self.players = server, host.through(server.port), {}
        self.gm.room = self.gm.post("/new/", name=name, system="d20").headers["Location"]
        for player in ("Ana", "Ben", "Cy", "Dee"):
            self.join(player)
        self.do_to("Dee", "promote")
        self.do("watch-link/make/")
        self.do("discord/connect/", address=WEBHOOK + name)
        self.do("discord/chat/", chat="on")
        self.links = {
            "invitation": self.invitation(),
            "watch link": f"/watch/{self.value(server, 'token', 'watchers_watchlink')}/",
        }
        for player in ("Ana", "Ben"):
            page = self.do_to(player, "link").body.decode()
            self.links[f"link for {player}"] = re.search(r"/seat/\w+/", page)[0]

    def do(self, path, **data):
        reply = self.gm.act(path, **data)
        assert reply.status in (200, 204), reply.text
        return reply

    def do_to(self, name, what):
        key = self.value(self.server, "t.key", "campaigns_seat", f"t.name = '{name}'")
        return self.do(f"members/{key}/{what}/")

    def join(self, name):
        player = self.players[name] = Visitor(self.server.port)
        player.get(self.invitation())
        player.room = player.post(self.invitation(), name=name).headers["Location"]

    def invitation(self):
        return f"/join/{self.value(self.server, 'invitation', 'campaigns_seat')}/"

    def value(self, server, column, table, where="1"):
        rows = server.rows(
            f"SELECT {column} FROM {table} t JOIN campaigns_campaign c ON c.id = t.campaign_id "
            f"WHERE c.key = '{self.gm.room.split('/')[2]}' AND {where}"
        )
        return rows[0][0] if rows else None

    def ways_in(self, server):
        def opens(browser, path):
            return browser.through(server.port).get(path).status == 200

        works = {
            "GM": opens(self.gm, self.gm.room),
            "Dee as a GM": opens(self.players["Dee"], f"{self.gm.room}settings/"),
            "webhook": self.value(server, "token", "discord_webhook"),
            "chat": self.value(server, "chat_after", "discord_webhook"),
            **{name: opens(player, player.room) for name, player in self.players.items()},
            **{name: opens(Visitor(server.port), path) for name, path in self.links.items()},
        }
        return {name for name, does in works.items() if does}


def is_host(browser, server):
    return browser.through(server.port).get("/import/").status == 200


@pytest.fixture(scope="module")
def evening(migrated_folder, tmp_path_factory):
    """A backup of three campaigns. Afterwards one is quiet, one shuts people out, and one goes."""
    home = tmp_path_factory.mktemp("evening")
    folder = Folder(shutil.copytree(migrated_folder, home / "data"))
    with Checkroom(folder.path) as server:
        host = Visitor(server.port).open_link(server.link("Host link"))
        link = folder.do("host-link").stdout.strip().removeprefix(server.url)
        lost_laptop = Visitor(server.port).open_link(link)
        quiet, strict, gone = (Table(server, host, name) for name in ("Quiet", "Strict", "Gone"))
        folder.do("backup", home / "backup.sqlite3")
        quiet.gm.say("after the backup")
        quiet.join("Eve")
        quiet.do("discord/chat/")
        Visitor(server.port).open_link(quiet.links["link for Ben"])
        strict.do_to("Ana", "remove")
        strict.do_to("Ben", "sign-out")
        strict.do_to("Dee", "demote")
        strict.do("watch-link/end/")
        strict.do("discord/disconnect/")
        gone.do_to("Ana", "remove")
        gone.do("settings/delete/", confirmation="Gone")
    return SimpleNamespace(
        path=folder.path,
        backup=home / "backup.sqlite3",
        host=host,
        lost_laptop=lost_laptop,
        quiet=quiet,
        strict=strict,
        gone=gone,
    )


@pytest.fixture
def folder(evening, tmp_path):
    return Folder(shutil.copytree(evening.path, tmp_path / "data"))


def replaced_by(restore):
    return re.search("is kept in (.*)", restore.stdout)[1]


def test_those_who_were_shut_out_stay_out_and_the_rest_play_on(evening, folder):
    said = folder.do("restore", evening.backup).stdout
    with Checkroom(folder.path) as server:
        assert evening.quiet.ways_in(server) == ALL - {"chat", "link for Ben"}
        assert evening.strict.ways_in(server) == {"GM", "Cy", "Dee"}
        assert evening.gone.ways_in(server) == set()
        assert is_host(evening.host, server)
        gm = evening.quiet.gm.through(server.port)
        assert "after the backup" not in gm.get(gm.room).text
    for news in ("Strict: Ana stays removed", "Strict: the watch link was ended", "Gone: "):
        assert news in said
    assert "Strict: the invitation is new, so send it again" in said
    assert "Quiet" not in said


def test_a_host_who_was_signed_out_stays_out(evening, folder):
    with Checkroom(folder.path) as server:
        assert is_host(evening.lost_laptop, server)
        host = evening.host.through(server.port)
        host.cookies = dict(host.cookies)
        host.post("/hosts/sign-out/")
    folder.do("restore", evening.backup)
    with Checkroom(folder.path) as server:
        assert (is_host(host, server), is_host(evening.lost_laptop, server)) == (True, False)


def lose(database):
    for file in database.parent.glob(f"{database.name}*"):
        file.unlink()


@pytest.mark.parametrize("harm", [lose, zero_a_page])
def test_with_no_word_of_who_was_shut_out_everyone_is_and_the_host_gets_back_in(
    evening, folder, harm
):
    harm(folder.database)
    assert "Recover a GM’s seat" in folder.do("restore", evening.backup).stdout
    with Checkroom(folder.path) as server:
        for table in (evening.quiet, evening.strict, evening.gone):
            assert table.ways_in(server) == set()
        assert not is_host(evening.host, server)
        host = Visitor(server.port).open_link(server.link("Host link"))
        room = evening.quiet.gm.room
        host.post(f"/recover/{room.split('/')[2]}/")
        invitation = re.search(r"/join/\w+/", host.get(f"{room}members/").body.decode())[0]
        assert "Ana" in Visitor(server.port).get(invitation).text


def test_that_includes_a_browser_that_came_in_while_the_clock_was_fast(evening, folder):
    years = 5 * 365 * 24 * 60 * 60
    future = int((timezone.now() - EPOCH).total_seconds()) + years
    sql(folder.database, f"UPDATE campaigns_seat SET sign_outs = {future}")
    with Checkroom(folder.path) as server:
        ana = Visitor(server.port).open_link(evening.quiet.links["link for Ana"])
        assert ana.get(ana.room).status == 200
    lose(folder.database)
    folder.do("restore", evening.backup)
    with Checkroom(folder.path) as server:
        assert ana.through(server.port).get(ana.room).status == 404


def test_damage_elsewhere_costs_nobody_their_seat(evening, folder):
    zero_a_page(folder.database, "campaigns_entry")
    assert "is damaged" in folder.refused("host-link")
    assert "To undo" not in folder.do("restore", evening.backup).stdout  # it would be refused
    with Checkroom(folder.path) as server:
        assert evening.quiet.ways_in(server) >= PEOPLE
        assert evening.strict.ways_in(server) == {"GM", "Cy", "Dee"}


def test_a_database_older_than_the_backup_revives_nothing_either(evening, folder, tmp_path):
    folder.do("backup", tmp_path / "later.sqlite3")
    lose(folder.database)
    shutil.copyfile(evening.backup, folder.database)
    folder.do("restore", tmp_path / "later.sqlite3")
    with Checkroom(folder.path) as server:
        assert evening.strict.ways_in(server) == {"GM", "Cy", "Dee"}


def test_restoring_the_replaced_folder_undoes_it_even_for_one_who_joined_late(evening, folder):
    before = folder.exported("Quiet")
    folder.do("restore", replaced_by(folder.do("restore", evening.backup)) + "/")
    assert folder.exported("Quiet") == before
    with Checkroom(folder.path) as server:
        assert evening.quiet.ways_in(server) == ALL - {"chat", "link for Ben"} | {"Eve"}


def test_a_newer_campaign_is_named_as_gone_and_the_printed_undo_brings_it_back(evening, folder):
    folder.do("import", VERSION_1 / "d20.campaign.json")
    before = sql(folder.database, "SELECT name FROM campaigns_campaign ORDER BY id")
    said = folder.do("restore", evening.backup).stdout
    assert re.findall("(.*): it is not in this backup", said) == [before[-1][0]]
    folder.do(*shlex.split(said.splitlines()[-1])[1:])
    assert sql(folder.database, "SELECT name FROM campaigns_campaign ORDER BY id") == before


def test_a_copy_that_is_gone_is_not_taken_for_its_original(evening, folder, tmp_path):
    folder.do("export", "Quiet", tmp_path / "quiet.json")
    folder.do("import", tmp_path / "quiet.json")
    assert "Quiet: another of this name is not in" in folder.do("restore", evening.backup).stdout


def test_the_data_folders_backups_are_listed_and_need_no_path(folder):
    folder.do("backup")
    listed = folder.refused("restore").splitlines()[1:]
    assert folder.refused("restore", "mistyped.sqlite3").splitlines()[1:] == listed
    newest = listed[0].strip()
    assert newest.startswith("checkroom-")
    replaced = replaced_by(folder.do("restore", newest))
    folder.do("restore", replaced.removeprefix(f"{folder.path}/") + "/")


def test_a_backup_and_an_export_each_point_to_their_own_command(evening, folder):
    assert "use import" in folder.refused("restore", VERSION_1 / "d20.campaign.json")
    assert "the restore command" in folder.refused("import", evening.backup)


def test_an_undo_keeps_out_whoever_was_shut_out_meanwhile(evening, folder):
    replaced = replaced_by(folder.do("restore", evening.backup))
    with Checkroom(folder.path) as server:
        gm = evening.quiet.gm.through(server.port)
        assert gm.act("watch-link/end/").status == 200
    folder.do("restore", replaced)
    with Checkroom(folder.path) as server:
        assert "watch link" not in evening.quiet.ways_in(server)


def test_it_is_carried_between_databases_of_the_first_release(tmp_path):
    folder = Folder(tmp_path)
    shutil.copy(RELEASED / "secret-key", tmp_path)
    shutil.copyfile(RELEASED / "checkroom.db", folder.database)
    sql(folder.database, "UPDATE campaigns_seat SET removed = 1 WHERE name = 'Ben'")
    folder.do("restore", RELEASED / "checkroom.db")
    with Checkroom(tmp_path) as server:
        [[key]] = server.rows("SELECT key FROM campaigns_campaign WHERE system = 'd20'")
        browser, statuses = Visitor(server.port), {}
        for name, cookies in json.loads((RELEASED / "cookies.json").read_text())["d20"].items():
            browser.cookies = cookies
            statuses[name] = browser.get(f"/c/{key}/").status
    assert (statuses["GM"], statuses["Ana"], statuses["Ben"]) == (200, 200, 404)


def test_a_killed_restore_changes_nothing_and_its_draft_goes_at_the_next_start(evening, folder):
    folder.killed("restore", evening.backup, at="hosting.keeping_out.carry_over")
    assert list(folder.path.glob("checkroom.restoring*"))
    with Checkroom(folder.path) as server:
        assert "Eve" in evening.quiet.ways_in(server)
    copies = {file for file in folder.path.rglob("*") if file.stat().st_size > 100_000}
    assert copies <= {*folder.backups(), *folder.path.glob("checkroom.sqlite3*")}


HELD = """
import pathlib
from hosting import cli
def held(path, target):
    raise PermissionError(13, "Another program is using it", str(path))
pathlib.Path.replace = held
cli.main()
"""


def test_a_draft_that_cannot_move_in_leaves_the_database_in_its_place(evening, folder):
    """As when Windows' virus scanner has the new file open."""
    before = folder.database.read_bytes(), folder.backups()
    said = folder.refused("restore", evening.backup, command=(sys.executable, "-c", HELD))
    assert "Another program is using it" in said
    assert (folder.database.read_bytes(), folder.backups()) == before


def test_a_folder_of_backups_is_not_taken_for_one(folder):
    assert "Name one backup" in folder.refused("restore", folder.path / "backups")
