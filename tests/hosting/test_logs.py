import sqlite3
from contextlib import closing

from tests.processes import Checkroom
from tests.services import wait_for
from tests.wire import Visitor


def test_a_link_stays_out_of_the_log_even_when_opening_it_crashes(data_dir):
    with Checkroom(data_dir, "--demo") as checkroom:
        link, printed = checkroom.link("GM"), checkroom.output
        browser = Visitor(checkroom.port)
        assert browser.get(link).status == 200
        assert browser.post(link, {"Origin": "https://elsewhere.example"}).status == 403
        assert Visitor(checkroom.port, host="elsewhere.example").get(link).status == 400
        with closing(sqlite3.connect(data_dir / "checkroom.sqlite3")) as database, database:
            database.execute("UPDATE campaigns_campaign SET created_at = '2000-13-45 00:00:00'")
        assert browser.get(link).status == 500
        wait_for(lambda: "Internal Server Error: /seat/[token]/" in checkroom.output)
    assert link.split("/")[2] not in checkroom.output.removeprefix(printed)
