"""Files of format version 1 stay readable for good."""

import json

import pytest

from tests.transfer.moving import (
    VERSION_1,
    downloaded,
    export,
    imported,
    load_every_page,
    lost,
    sit,
    upload,
)


def test_what_counts_as_lost():
    old = {"version": 1, "seats": [{"name": "Ana", "is_gm": True}], "calls": [1]}
    new = {"version": 2, "seats": [{"name": "Ana", "more": 1}], "calls": [], "scenes": [1]}
    assert lost(old, new) == ["seats.0.is_gm.", "calls."]


@pytest.mark.parametrize(
    ("system", "last_roll"),
    [("d20", "Ilse Perception"), ("roll_under", "Ilse Tracking")],
)
def test_the_committed_files_open_whole(db, system, last_roll):
    content = (VERSION_1 / f"{system}.campaign.json").read_bytes()
    campaign = imported(content)
    assert lost(json.loads(content), json.loads(export(campaign))) == []
    assert last_roll in sit(campaign, "Ana").feed()[-1]
    load_every_page(campaign)

    gm, file = sit(campaign, "GM"), (VERSION_1 / f"{system}.character.json").read_bytes()
    gm.do("import-character", file=upload(file), name="Twin")
    twin = downloaded(gm.page("export-character", campaign.characters.get(name="Twin")))
    assert lost(json.loads(file.replace(b"Ilse", b"Twin")), json.loads(twin)) == []
