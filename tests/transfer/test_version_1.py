"""Files of format version 1 stay readable for good."""

import json

import pytest

from tests.transfer.moving import (
    VERSION_1,
    downloaded,
    export,
    imported,
    load_every_page,
    sit,
    upload,
)


def lost(old, new, path=""):
    """The paths of what the old file holds and the new one does not. The new one may hold more."""
    if isinstance(old, dict) and isinstance(new, dict):
        kept = {key: part for key, part in old.items() if part != [] and path + key != "version"}
        return [
            at for key, part in kept.items() for at in lost(part, new.get(key), f"{path}{key}.")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [at for n, part in enumerate(old) for at in lost(part, new[n], f"{path}{n}.")]
    return [] if old == new else [path]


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
