"""Made the folders beside it, which never change. It runs only in a checkout of commit 0218690.

    PYTHONPATH=. CHECKROOM_DATA_DIR=new-folder python path/to/make.py FOLDER

It plays a campaign of each system, and saves the database, the secret key, each seat's cookie and
the exports. With DATABASE_URL set to an empty PostgreSQL database, it saves a dump of that.
"""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import django

os.environ |= {"DJANGO_SETTINGS_MODULE": "config.settings", "CHECKROOM_RATE_LIMIT_FACTOR": "100"}
django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test.utils import setup_test_environment  # noqa: E402
from tests.config.transfer import moving, played  # noqa: E402

from campaigns.actions import knocking, links  # noqa: E402
from tests import cast, conftest  # noqa: E402
from tests.secrets import moves  # noqa: E402

# A cookie lasts a year from its signing, so these are signed well ahead.
SIGNING_CLOCK = SimpleNamespace(time=datetime(2100, 1, 1, tzinfo=UTC).timestamp)


def leave_more_waiting(table):
    moves.roll(table, table.other, table.marrow, "Wisdom")
    table.gm.do("void", table.last_roll())
    moves.bring(table.player, table.ilse, "Tam")
    knocking.knock(table.campaign, table.other.seat.key)
    links.make_link(table.player.seat)
    if table.campaign.system == "d20":
        moves.lock(table, table.player, table.ilse, "Negotiation", boost=1)


def save(table, folder):
    system = table.campaign.system
    (folder / f"{system}.campaign.json").write_bytes(moving.export(table.campaign))
    character = table.player.page("export-character", table.ilse).getvalue()
    (folder / f"{system}.character.json").write_bytes(character)
    name = settings.SESSION_COOKIE_NAME
    people = (table.gm, table.player, table.other)
    return {person.seat.name: {name: person.client.cookies[name].value} for person in people}


def main(folder):
    folder.mkdir()
    setup_test_environment()
    call_command("migrate", verbosity=0)
    dice, cookies = conftest.LoadedDice(), {}
    with mock.patch("checks.dice.die", dice), mock.patch("django.core.signing.time", SIGNING_CLOCK):
        for table in (
            played.play_d20(cast.d20_table(), dice),
            played.play_roll_under(cast.roll_under_table(), dice),
        ):
            leave_more_waiting(table)
            cookies[table.campaign.system] = save(table, folder)
    (folder / "cookies.json").write_text(json.dumps(cookies, indent=2) + "\n")
    (folder / "secret-key").write_text(settings.SECRET_KEY)
    if url := os.environ.get("DATABASE_URL"):
        dump = ["pg_dump", "--inserts", "--no-owner", "--file", folder / "dump.sql", url]
        subprocess.run(dump, check=True)
    else:
        connection.cursor().execute("VACUUM INTO %s", [str(folder / "checkroom.db")])


main(Path(sys.argv[1]))
