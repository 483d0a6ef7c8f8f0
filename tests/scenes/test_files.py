import json

import pytest

from scenes.models import ReadyCall, Scene, ScenePart
from tests.scenes.stage import prepare, ready, write_note
from tests.secrets import moves
from tests.transfer.moving import as_bytes, edited, export, imported, sit
from transfer.clearing import sweep
from web.refusals import Refused


@pytest.fixture
def prepared(either):
    later = prepare(either, "Later", ["Guard"])
    now = prepare(either, "Now", ["Guard"], ["Scout"], title="Dusk", note="One\n" * 900 + "Two")
    ready(either, now, "Endurance", name="Hold on", characters=[either.ilse.key])
    ready(either, later, "Wisdom", target=either.captain)
    either.gm.do("move-scene", now, place=1)
    either.gm.do("start-scene", now)
    write_note(either.gm, either.captain, gm_note="Proud\n" * 800)
    write_note(either.player, either.ilse, player_note="Fears\nwater")
    return either


def test_everything_prepared_survives_a_move(prepared):
    first = export(prepared.campaign)
    copy = imported(first)
    assert export(copy) == first
    gm = sit(copy, prepared.gm.seat.name)
    assert [scene.name for scene in copy.scenes.all()] == ["Now", "Later"]
    assert "Scout in the wings" in gm.sees()
    assert gm.feed()[-1] == "Dusk Enter Guard."
    gm.do("make-ready-call", ReadyCall.objects.get(scene__campaign=copy, name="Hold on"))
    assert [str(roll) for roll in copy.calls.get().rolls.all()] == ["Ilse"]
    assert copy.characters.get(name="Ilse").player_note == "Fears\nwater"


def test_a_players_note_goes_with_the_character(prepared):
    prepared.gm.do("accept-character", moves.bring(prepared.player, prepared.ilse, "Tam"))
    assert prepared.campaign.characters.get(name="Tam").player_note == "Fears\nwater"


def test_a_bad_row_is_named(prepared):
    content = json.loads(export(prepared.campaign))
    for path, value, told in [
        ("scenes.1.name", "now", r"is there twice.*scenes\[1\].name"),
        ("scenes.1.is_running", True, "only one scene can be running"),
        ("scenes.0.note", "x" * 5001, "limit is 5,000"),
        ("scenes.0.npcs.0.character", "character-1", "Ilse is not an NPC"),
        ("scenes.0.ready_calls.0.rollers", ["character-3"], "only the party"),
        ("scenes.0.ready_calls.0.attempt.skill", "skill-999", "no skill has the id"),
    ]:
        with pytest.raises(Refused, match=told):
            imported(as_bytes(edited(content, path, value)))


def test_scenes_go_with_their_campaign(prepared):
    prepared.gm.do("delete-campaign", confirmation=prepared.campaign.name)
    sweep()
    assert [model.objects.count() for model in (Scene, ScenePart, ReadyCall)] == [0, 0, 0]
