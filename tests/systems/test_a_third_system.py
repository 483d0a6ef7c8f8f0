"""A game system is one registered object. No other file names this one."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from tests.tables import text_of
from tests.transfer.moving import (
    downloaded,
    export,
    host,
    imported,
    load_every_page,
    sit,
    upload,
)


@pytest.fixture
def tiny(tiny_table):
    return tiny_table()


def test_it_is_offered_and_can_be_founded(db, install):
    install()
    client = host()
    assert "A d6 under Grit" in text_of(client.get("/"))
    client.post(reverse("make-campaign"), {"name": "The Short Road", "system": "tiny"})
    assert Campaign.objects.get().system == "tiny"


def test_its_sheet_has_its_abilities(tiny):
    assert 'name="grit" value="4"' in tiny.player.page("edit-sheet", tiny.ilse).text


def test_it_is_rolled_corrected_and_found_in_the_history(tiny, dice):
    dice.load(5)
    tiny.player.do("roll", tiny.ilse, pick="ability:Grit")
    assert "4 or under 5 Failure" in tiny.other.feed()[-1]
    tiny.gm.do("correct", tiny.last_roll(), version=1, score=5)
    assert "5 or under 5 Success" in tiny.other.sees("history", kind="check", verdict="success")
    assert b'"d6: 5"' in downloaded(tiny.other.page("history-csv"))


def test_it_is_exported_and_imported(tiny, dice):
    dice.load(3, 6)
    tiny.player.do("roll", tiny.ilse, pick="ability:Grit")
    tiny.gm.do("roll", tiny.npc("Ferryman", [3]), pick="ability:Grit")
    tiny.gm.do("call-roll", pick="ability:Grit", characters=[tiny.marrow.key])
    file = export(tiny.campaign)
    copy = imported(file)
    assert export(copy) == file
    assert copy.calls.count() == 1
    assert sit(copy, tiny.other.seat.name).feed() == tiny.other.feed()
    load_every_page(copy)

    sheet = downloaded(tiny.player.page("export-character", tiny.ilse))
    sit(copy, "GM").do("import-character", file=upload(sheet), name="Twin")
    assert copy.characters.get(name="Twin").scores == {"Grit": 4}
