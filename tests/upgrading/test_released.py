"""What the first release left on a host's disk and in players' browsers opens whole.

`released/make` says how these files were made. No later change may touch them.
"""

import json
import re
import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg
import pytest

from checks.moves.move import Move
from tests.hosting.folders import Folder
from tests.processes import Checkroom
from tests.services import Postgres
from tests.transfer.moving import export, imported, load_every_page, sit, upload
from tests.wire import Visitor

RELEASED = Path(__file__).parent / "released"
NAMES = {"d20": "The Toll Bridge", "roll_under": "The Inner Gate"}
RENAMED = {
    "checks_request": "d20_approval",
    "checks_contest": "d20_contest",
    "checks_side": "d20_side",
    "config_arrival": "transfer_arrival",
}
KEPT = (
    *("campaigns_campaign", "campaigns_seat", "campaigns_entry", "campaigns_knock"),
    *("characters_character", "characters_skill", "characters_movement"),
    *("checks_call", "checks_calledroll", *RENAMED),
)


class Upgrade:
    """A data folder of the release, and what its tables held before today's Checkroom saw it."""

    def __init__(self, source, path, services):
        self.source, self.folder, self.variables = source, Folder(path), {}
        shutil.copy(source / "secret-key", path)
        if (source / "dump.sql").exists():
            self.variables["DATABASE_URL"] = services.enter_context(Postgres()).url
            with self._connect() as database:  # psql's own commands begin with a backslash
                database.execute(re.sub(r"(?m)^\\.*", "", (source / "dump.sql").read_text()))
        else:
            shutil.copy(source / "checkroom.db", self.folder.database)
        self.before = {table: self.rows(table) for table in KEPT}
        self.server = services.enter_context(Checkroom(path, **self.variables))
        self.after = {table: self.rows(RENAMED.get(table, table)) for table in KEPT}
        self.exports = {
            system: self.folder.do("export", name, "-", **self.variables).stdout.encode()
            for system, name in NAMES.items()
        }

    def rows(self, table):
        with closing(self._connect()) as database:
            found = database.execute(f"SELECT * FROM {table} ORDER BY id")
            names = [column[0] for column in found.description]
            return [dict(zip(names, row, strict=True)) for row in found]

    def find(self, table, **columns):
        return next(row for row in self.before[table] if columns.items() <= row.items())

    def browser(self, system, name):
        visitor = Visitor(self.server.port)
        visitor.cookies = json.loads((self.source / "cookies.json").read_text())[system][name]
        visitor.room = f"/c/{self.find('campaigns_campaign', system=system)['key']}/"
        assert visitor.get(visitor.room).status == 200
        return visitor

    def _connect(self):
        if url := self.variables.get("DATABASE_URL"):
            return psycopg.connect(url)
        return sqlite3.connect(self.folder.database)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def upgrade(request, tmp_path_factory):
    with ExitStack() as services:
        yield Upgrade(RELEASED / request.param, tmp_path_factory.mktemp("data"), services)


def do(browser, path, **data):
    reply = browser.act(path, **data)
    assert reply.status in (200, 204), reply.text


def loaded(column):
    return json.loads(column) if isinstance(column, str) else column


def with_saved_rolls(row):
    moves = loaded(row.get("stored_moves", []))
    return row | {"saved_rolls": {move["name"]: move["effect"]["formula"] for move in moves}}


def test_every_row_keeps_every_value(upgrade):
    for table, before in upgrade.before.items():
        assert before, f"{table} proves nothing"
        if table == "characters_character":  # saved dice have become moves
            before = [row | {"saved_rolls": loaded(row["saved_rolls"])} for row in before]
            assert any(row["saved_rolls"] for row in before)
        after = map(with_saved_rolls, upgrade.after[table])
        kept = [{name: row[name] for name in before[0]} for row in after]
        assert kept == before, table


@pytest.mark.parametrize("system", NAMES)
def test_the_database_and_its_export_give_the_same_campaign(db, upgrade, system):
    campaign = imported((upgrade.source / f"{system}.campaign.json").read_bytes())
    assert json.loads(export(campaign)) == json.loads(upgrade.exports[system])
    load_every_page(campaign)
    file = upload((upgrade.source / f"{system}.character.json").read_bytes())
    sit(campaign, "GM").do("import-character", file=file, name="Twin")
    twin, ilse = (campaign.characters.get(name=name) for name in ("Twin", "Ilse"))
    assert (twin.scores, twin.training) == (ilse.scores, ilse.training)


@pytest.mark.parametrize("system", NAMES)
def test_each_cookie_gives_its_own_seat_and_no_other(upgrade, system):
    gm, ana, ben = (upgrade.browser(system, name) for name in ("GM", "Ana", "Ben"))
    pages = [browser.get(f"{browser.room}history/").text for browser in (gm, ana, ben)]
    assert ["Lurker" in page for page in pages] == [True, False, False]
    assert ["just for me" in page for page in pages] == [True, True, False]
    assert Visitor(upgrade.server.port).get(gm.room).status == 404


@pytest.mark.parametrize("system", NAMES)
def test_play_goes_on_with_what_was_waiting(upgrade, system):
    gm, ana, ben = (upgrade.browser(system, name) for name in ("GM", "Ana", "Ben"))
    campaign = upgrade.find("campaigns_campaign", system=system)["id"]
    ilse, marrow = (
        upgrade.find("characters_character", campaign_id=campaign, name=name)
        for name in ("Ilse", "Marrow")
    )
    called = upgrade.find("checks_calledroll", character_id=marrow["id"])
    arrival = upgrade.find("config_arrival", seat_id=ilse["seat_id"])
    entries = len(upgrade.rows("campaigns_entry"))

    do(ana, f"characters/{ilse['key']}/moves/roll/", move=Move(name="Longsword").key)
    do(ben, f"called/{called['key']}/answer/")
    assert len(upgrade.rows("campaigns_entry")) >= entries + 2
    do(gm, f"arrivals/{arrival['key']}/accept/")
    assert "Tam" in ana.get(ana.room).text


def test_an_open_offer_and_a_half_locked_contest_are_played_out(upgrade):
    gm, ana = (upgrade.browser("d20", name) for name in ("GM", "Ana"))
    offer = upgrade.find("checks_request", is_open=True, stage="offered")
    contest = upgrade.find("checks_contest", is_open=True)
    captain = upgrade.find("characters_character", name="Toll Captain")
    side = upgrade.find("checks_side", contest_id=contest["id"], character_id=captain["id"])

    do(ana, f"requests/{offer['key']}/accept/", revision=1, price=2)
    do(gm, f"sides/{side['key']}/lock/", pick="ability:Influence")
    for table, row in (("d20_approval", offer), ("d20_contest", contest)):
        assert not next(each for each in upgrade.rows(table) if each["id"] == row["id"])["is_open"]

    do(
        gm,
        f"characters/{captain['key']}/roll/",
        pick="ability:Strength",
        contest="on",
        target=upgrade.find("characters_character", name="Marrow")["key"],
    )
    assert len(upgrade.rows("d20_contest")) == len(upgrade.before["checks_contest"]) + 1
