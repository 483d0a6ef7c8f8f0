from dataclasses import replace

import pytest

from campaigns.kinds import kinds_of
from campaigns.systems import SYSTEMS
from tests.systems.tiny import TINY
from tests.tables import Table


@pytest.fixture
def install(monkeypatch):
    """Installs the tiny system for one test, with any more parts."""

    def install(*parts):
        monkeypatch.setitem(SYSTEMS, TINY.name, replace(TINY, parts=(*TINY.parts, *parts)))
        kinds_of.cache_clear()

    yield install
    kinds_of.cache_clear()


@pytest.fixture
def tiny_table(db, dice, install):
    def found(*parts):
        install(*parts)
        table = Table("tiny", "The Short Road")
        table.ilse = table.character(table.player, "Ilse", [4])
        table.marrow = table.character(table.other, "Marrow", [2])
        return table

    return found
