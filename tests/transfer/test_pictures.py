import json
from base64 import b64encode

import pytest

from tests import tables
from tests.handouts.writing import show, write
from tests.pictures.drawn import addresses_in, plain, portray, sent
from tests.secrets.moves import upload
from tests.transfer.moving import edited, export, imported, sit
from web.refusals import Refused


def pictures_seen(person, page="room"):
    return [person.client.get(address).content for address in addresses_in(person.page(page))]


@pytest.fixture
def file(table):
    portray(table.player, table.ilse)
    table.player.do("send-line", text="Hello", character=table.ilse)
    portray(table.player, table.ilse, "green")
    show(table, write(table, colour="blue"), table.player)
    sent(table.gm, "black")  # never saved
    return export(table.campaign)


def test_each_member_sees_the_same_pictures_afterwards(table, file):
    copy = imported(file)
    assert copy.pictures.count() == 3
    for person in (table.player, table.other):
        assert pictures_seen(sit(copy, person.seat.name)) == pictures_seen(person) != []
    assert "The letter" in sit(copy, "Ana").sees("handouts")
    assert "The letter" not in sit(copy, "Ben").sees("handouts")
    sit(copy, "GM").do("take-back", copy.handouts.get())
    assert "The letter" not in sit(copy, "Ana").sees()


def test_a_missing_picture_fails_no_page_and_no_export(table, file):
    table.campaign.pictures.all().delete()
    assert "The letter" in table.player.get("read-handout", table.last_entry()).text
    assert addresses_in(sit(imported(export(table.campaign)), "Ana").page()) == []


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("pictures[0].webp", b64encode(plain()).decode(), "must be a still WebP"),
        ("pictures[0].webp", "<svg>", "base64"),
        ("characters[0].picture", "picture-9", "no picture has the id"),
        ("handouts[0].shown_in[0]", 1, "not a handout"),
    ],
)
def test_a_wrong_one_is_named(file, path, value, problem):
    with pytest.raises(Refused, match=problem) as refused:
        imported(edited(file, path, value))
    assert path in str(refused.value)


def test_a_character_takes_its_portrait_to_another_campaign(table):
    whole = table.player.page("picture", portray(table.player, table.ilse)).content
    file = table.player.page("export-character", table.ilse).getvalue()
    there = tables.d20_table("Elsewhere")
    broken = json.dumps(edited(file, "character.webp", "AAAA")).encode()
    assert "character.webp" in there.player.refused("import-character", file=upload(broken))
    there.player.do("import-character", file=upload(file), name="Wren")
    there.gm.do("accept-character", there.player.seat.arrivals.get())
    assert (
        there.other.page("picture", there.campaign.characters.get(name="Wren").picture).content
        == whole
    )
