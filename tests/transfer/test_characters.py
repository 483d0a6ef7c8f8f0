import json

import pytest

from tests import tables
from tests.transfer.moving import MISSING, downloaded, edited, export, upload
from transfer.models import Arrival


@pytest.fixture
def file(table):
    """Ilse at level 5, with a discipline that only her campaign has."""
    table.gm.do("new-skill", name="Falconry", ability="Wisdom", aim="U")
    wren = table.character(
        table.player,
        "Ælin 李🎲",
        (8, 15, 9, 12, 17, 10),
        ["Falconry", "Stealth"],
        proficient=["Wisdom"],
    )
    table.gm.do("raise-level", characters=[wren.key], by=4)
    table.player.do("new-move", wren, name="Talons", effect="2d4+1")
    table.player.do("spend", wren, amount=2)
    return downloaded(table.player.page("export-character", wren))


@pytest.fixture
def there(table):
    return tables.d20_table("Another Table")


def test_a_character_joins_only_once_the_gm_accepts(file, there):
    there.player.do("import-character", file=upload(file))
    assert there.campaign.characters.party().count() == 2
    assert "waits for the GM" in there.player.sees("cast")
    assert "Ælin" not in there.other.sees("cast")
    card = there.gm.sees()
    assert "Ana brings Ælin 李🎲" in card
    assert "Level 5, 6 SD, 1 swap." in card
    assert "adds to this campaign’s disciplines: Falconry (Wisdom)." in card

    there.gm.do("accept-character", Arrival.objects.get())
    arrived = there.campaign.characters.get(name="Ælin 李🎲")
    assert (arrived.seat, arrived.sd) == (there.player.seat, 6)
    assert arrived.seat.playing == arrived.key
    assert set(arrived.training) == {there.skill("Falconry").key, there.skill("Stealth").key}
    assert downloaded(there.player.page("export-character", arrived)) == file
    assert "Ælin 李🎲 from another campaign" in there.other.feed()[-1]


def test_a_3d6_character_keeps_its_ranks_in_skills_of_the_same_name(roll_under):
    file = downloaded(roll_under.player.page("export-character", roll_under.ilse))
    file = edited(file, "character.skills[0].name", " DISGUISE ")
    there = tables.roll_under_table("Another Table")
    there.gm.do("import-character", file=upload(file), name="Ilse the Younger")
    arrived = there.campaign.characters.get(name="Ilse the Younger")
    assert (arrived.seat, arrived.training) == (None, {there.skill("Disguise").key: 2})


@pytest.mark.parametrize(("who", "verb"), [("gm", "declined"), ("player", "withdrew")])
def test_one_that_is_turned_back_leaves_nothing(file, there, who, verb):
    there.player.do("import-character", file=upload(file))
    arrival = Arrival.objects.get()
    getattr(there, who).do("turn-back-character", arrival)
    assert f"{verb} the import" in there.player.feed()[-1]
    assert "Ælin" not in " ".join(there.other.feed())
    assert "Too late" in there.gm.refused("accept-character", arrival)
    assert not there.campaign.skills.filter(name="Falconry").exists()


def test_nobody_else_can_answer_for_the_gm(file, table, there):
    there.player.do("import-character", file=upload(file))
    arrival = Arrival.objects.get()
    there.player.refused("accept-character", arrival)
    there.other.refused("turn-back-character", arrival)
    table.gm.refused("accept-character", arrival)
    assert Arrival.objects.get() == arrival


def test_a_removed_members_character_no_longer_waits(file, there):
    there.player.do("import-character", file=upload(file))
    there.gm.do("remove-member", there.player.seat)
    assert "Ælin" not in there.gm.sees()
    there.gm.refused("accept-character", Arrival.objects.get())


def test_a_taken_name_is_refused_and_few_may_wait(file, there):
    def bring(name):
        return {"file": upload(file), "name": name}

    assert "already called marrow" in there.player.refused("import-character", **bring("marrow"))
    for name in "ABC":
        there.player.do("import-character", **bring(name))
    assert "already wait" in there.player.refused("import-character", **bring("D"))


def test_a_player_exports_only_their_own(table):
    assert table.player.page("export-character", table.marrow).status_code == 403
    assert table.player.page("export-character", table.captain).status_code == 403


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("character.scores.Agility", MISSING, "is missing"),
        ("character.scores.Agility", 41, "from 1 to 40"),
        ("character.level", "five", "must be a whole number"),
        ("character.name", "a\0b", "U+0000"),
        ("character.skills[0].ranks", 3, "must be 1"),
        ("character.skills[1].name", "falconry", "twice"),
        ("character.moves[0].effect.formula", "1d0", ""),
        ("system", "roll_under", "plays 3d6 roll-under"),
        ("version", 4, "newer Checkroom"),
    ],
)
def test_a_broken_file_names_the_field_and_saves_nothing(file, there, path, value, said):
    for person in (there.player, there.gm):
        message = person.refused("import-character", file=upload(edited(file, path, value)))
        assert "." not in path or f"The field is {path}." in message
        assert said in message
    assert not Arrival.objects.exists()
    assert there.campaign.characters.count() == 3


def test_a_file_saved_again_by_notepad_is_taken(file, there):
    text = file.decode().replace("\n", "\r\n")
    there.player.do("import-character", file=upload(text.encode("utf-8-sig")))
    assert Arrival.objects.get().character == json.loads(file)["character"]


def test_the_wrong_file_or_none_is_explained(table):
    def answer(**sent):
        return table.player.refused("import-character", **sent)

    assert "whole campaign" in answer(file=upload(export(table.campaign)))
    assert "limit of 900 KB" in answer(file=upload(b" " * 900_001))
    assert "Choose a file" in answer()
