"""What each release left on a host's disk and in players' browsers opens whole.

The `make` in each folder says how its files were made. No later change may touch them.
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
from tests.transfer.moving import export, imported, load_every_page, lost, sit, upload
from tests.wire import Visitor

FIRST = ["released/sqlite", "released/postgresql"]
SECOND = ["second_release/sqlite", "second_release/postgresql"]
NAMES = {"d20": "The Toll Bridge", "roll_under": "The Inner Gate"}
FIRST_CALLED = {
    "d20_approval": "checks_request",
    "d20_contest": "checks_contest",
    "d20_side": "checks_side",
    "transfer_arrival": "config_arrival",
}
KEPT = (
    *("campaigns_campaign", "campaigns_seat", "campaigns_entry", "campaigns_knock"),
    *("characters_character", "characters_skill", "characters_movement"),
    *("checks_call", "checks_calledroll", *FIRST_CALLED),
)
KEPT_SINCE_THE_SECOND = (
    *("characters_startingcounter", "characters_usedcondition", "turns_turnorder"),
    *("scenes_scene", "scenes_part", "scenes_readycall", "watchers_watchlink"),
)
of_the_second = pytest.mark.parametrize("upgrade", SECOND, indirect=True)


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
        is_first = source.parent.name == "released"
        tables, called = (KEPT, FIRST_CALLED) if is_first else (KEPT + KEPT_SINCE_THE_SECOND, {})
        self.before = {table: self.rows(called.get(table, table)) for table in tables}
        self.server = services.enter_context(Checkroom(path, **self.variables))
        self.after = {table: self.rows(table) for table in tables}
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


@pytest.fixture(scope="module", params=FIRST + SECOND)
def upgrade(request, tmp_path_factory):
    with ExitStack() as services:
        yield Upgrade(
            Path(__file__).parent / request.param, tmp_path_factory.mktemp("data"), services
        )


def do(browser, path, **data):
    reply = browser.act(path, **data)
    assert reply.status in (200, 204), reply.text


def loaded(column):
    return json.loads(column) if isinstance(column, str) else column


def as_it_was(name, row):
    """A column's value, from the row as it is today."""
    if name == "saved_rolls":  # they have become moves
        return {move["name"]: move["effect"]["formula"] for move in loaded(row["stored_moves"])}
    if name == "stored_counters":  # they have gained keys
        return [
            {part: each[part] for part in ("name", "value", "maximum")}
            for each in loaded(row[name])
        ]
    return row[name]


def test_every_row_keeps_every_value(upgrade):
    reshaped = {"saved_rolls", "stored_counters"} & set(upgrade.before["characters_character"][0])
    for name in reshaped:
        assert any(loaded(row[name]) for row in upgrade.before["characters_character"])
    for table, rows in upgrade.before.items():
        assert rows, f"{table} proves nothing"
        before = [row | {name: loaded(row[name]) for name in reshaped & set(row)} for row in rows]
        kept = [{name: as_it_was(name, row) for name in rows[0]} for row in upgrade.after[table]]
        assert kept == before, table


@pytest.mark.parametrize("system", NAMES)
def test_the_database_and_its_export_give_the_same_campaign(db, upgrade, system):
    content = (upgrade.source / f"{system}.campaign.json").read_bytes()
    campaign = imported(content)
    from_file, from_database = json.loads(export(campaign)), json.loads(upgrade.exports[system])
    assert lost(json.loads(content), from_file) == []
    assert from_file == from_database | {"seat_choices": []}  # which no older file holds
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
    arrival = upgrade.find("transfer_arrival", seat_id=ilse["seat_id"])
    entries = len(upgrade.rows("campaigns_entry"))

    do(ana, f"characters/{ilse['key']}/moves/roll/", move=Move(name="Longsword").key)
    do(ben, f"called/{called['key']}/answer/")
    assert len(upgrade.rows("campaigns_entry")) >= entries + 2
    do(gm, f"arrivals/{arrival['key']}/accept/")
    assert "Tam" in ana.get(ana.room).text


def test_an_open_offer_and_a_half_locked_contest_are_played_out(upgrade):
    gm, ana = (upgrade.browser("d20", name) for name in ("GM", "Ana"))
    offer = upgrade.find("d20_approval", is_open=True, stage="offered")
    contest = upgrade.find("d20_contest", is_open=True)
    captain = upgrade.find("characters_character", name="Toll Captain")
    side = upgrade.find("d20_side", contest_id=contest["id"], character_id=captain["id"])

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
    assert len(upgrade.rows("d20_contest")) == len(upgrade.before["d20_contest"]) + 1


def archers(upgrade, system):
    """Their rows as they are now."""
    campaign = upgrade.find("campaigns_campaign", system=system)["id"]
    cast = upgrade.rows("characters_character")
    return [row for row in cast if row["campaign_id"] == campaign and "Archer" in row["name"]]


def values(rows):
    return [[counter["value"] for counter in loaded(row["stored_counters"])] for row in rows]


@of_the_second
@pytest.mark.parametrize("system", NAMES)
def test_a_fight_goes_on_and_its_applied_rolls_can_be_voided(upgrade, system):
    gm = upgrade.browser(system, "GM")
    campaign = upgrade.find("campaigns_campaign", system=system)["id"]
    marrow = upgrade.find("characters_character", campaign_id=campaign, name="Marrow")
    assert values(archers(upgrade, system)) == [[5, 20], *[[5]] * 8, [0]]
    assert "Burning" in gm.get(gm.room).text

    do(gm, "turns/next/", turn=f"1-{marrow['key']}")
    assert "Round 2" in gm.get(gm.room).text
    assert loaded(archers(upgrade, system)[-1]["stored_conditions"]) == []

    fireball = next(
        row
        for row in upgrade.before["campaigns_entry"]
        if row["campaign_id"] == campaign
        and (loaded(row["record"]) or {}).get("name") == "Fireball"
    )
    do(gm, f"rolls/{fireball['key']}/void/")
    # The first has renamed its counter, and has a new one of the old name.
    assert values(archers(upgrade, system)) == [[9, 20], *[[9]] * 8, [4]]


@of_the_second
@pytest.mark.parametrize("system", NAMES)
def test_a_private_roller_and_an_unseen_whisper_reach_the_next_export(upgrade, system):
    _, ana, ben, *_ = json.loads(upgrade.exports[system])["seat_choices"]
    assert ana["audiences"] == {"character-1": "private"}
    assert len(ben["unseen_whispers"]) == 1
