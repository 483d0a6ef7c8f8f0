import pytest

from campaigns.models import Campaign
from checks.moves.move import moves_of
from hosting import demo
from scenes.models import ReadyCall
from tests.transfer.moving import sit


@pytest.fixture
def demos(db, dice):
    dice.always(4)
    list(demo.seat_links("http://localhost"))
    return list(Campaign.objects.order_by("pk"))


def on_stage(campaign):
    return [npc.name for npc in campaign.characters.filter(is_npc=True, on_stage=True)]


def test_each_has_scenes_and_a_few_rolls(demos):
    for campaign in demos:
        first, *later = [scene.is_running for scene in campaign.scenes.all()]
        assert (first, set(later)) == (True, {False})
        assert campaign.entries.filter(kind="check").count() == 3


def test_the_ambush_is_two_taps_away(demos):
    campaign = demos[0]
    gm = sit(campaign, campaign.seats.get(is_gm=True).name)
    assert [character.sd for character in campaign.characters.party()] == [6, 6, 6]
    assert on_stage(campaign) == ["Toll Captain", "Smuggler"]
    assert "will not lose a second man" in gm.sees()
    gm.do("start-scene", campaign.scenes.get(name="Ambush at the bridge"))
    assert on_stage(campaign) == ["Toll Captain", "Guard", "Guard 2", "Archer"]
    assert "Scout in the wings" in gm.sees()
    assert "Spot the ropes · DC 15" in gm.sees()


def test_everyone_has_a_move(demos):
    assert all(each.stored_moves for campaign in demos for each in campaign.characters.all())
    assert "· 3 SD" in sit(demos[0], "Quill").sees()
    assert "Pike → Osric" in sit(demos[1], "GM").sees()


def test_each_has_portraits_a_scenes_picture_and_a_handout_to_show(demos):
    for campaign in demos:
        scene = campaign.scenes.get(is_running=True)
        handout = scene.handouts.get()
        assert all(each.picture for each in (scene, handout, *campaign.characters.party()))
        assert f"Show: {handout}" in sit(campaign, "GM").sees()
        assert "Only on old cards" not in sit(campaign, "GM").sees("pictures")


def test_four_face_six_with_every_number_that_their_moves_read(demos, dice):
    campaign = demos[1]
    gm = sit(campaign, "GM")
    gm.do("start-scene", campaign.scenes.get(title="The guardroom"))
    party, watch = (campaign.characters.filter(on_stage=True, is_npc=is_npc) for is_npc in (0, 1))
    assert (len(party), len(watch)) == (4, 6)
    dice.always(20)
    for side, other in ((party, watch), (watch, party)):
        for each in side:
            gm.do("roll-move", each, move=moves_of(each)[0], targets=[foe.key for foe in other])
            assert gm.feed()[-1].count(" Hit ") == len(other)
    gm.do("make-ready-call", ReadyCall.objects.get(name="Burning oil"))
    assert "Roll Breath" in sit(campaign, "Fenn").sees()
