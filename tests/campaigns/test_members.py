import pytest

from campaigns.actions import links
from tests.checks.taps import fresh, latest, roll
from tests.refusals import refusal, status


def test_removing_ends_access_at_once_and_keeps_their_rolls(table, dice, client):
    dice.load(16)
    roll(table, table.player, table.ilse, "Agility")
    their_roll, spare_link = latest(table.other), links.make_link(table.player.seat)
    table.gm.do("remove-member", table.player.seat)
    assert table.player.page().status_code == client.post(spare_link).status_code == 404
    assert status(table.player, "send-line", text="Hello") == 404
    assert table.other.feed()[-2:] == [their_roll, "The GM removed Ana from the table."]
    assert fresh(table.ilse).seat is None
    assert refusal(table.gm, "remove-member", table.player.seat) == "Ana has already been removed."


def test_a_campaign_may_have_several_gms(table):
    table.gm.do("promote", table.player.seat)
    assert latest(table.other) == "Ana is now a GM."
    assert refusal(table.gm, "promote", table.player.seat) == "Ana is already a GM."
    table.player.do("demote", table.gm.seat)
    assert status(table.gm, "stress") == 403


@pytest.mark.parametrize("tap", ["demote", "remove-member"])
def test_the_table_always_keeps_a_gm(table, tap):
    assert "Another GM must" in refusal(table.gm, tap, table.gm.seat)


@pytest.mark.parametrize("tap", ["promote", "remove-member", "give-seat-link"])
def test_only_this_campaigns_gm_manages_its_members(table, roll_under, tap):
    assert status(table.player, tap, table.other.seat) == 403
    assert status(roll_under.gm, tap, table.other.seat) == 404


@pytest.mark.parametrize("ending", ["remove-member", "demote"])
def test_links_that_a_former_gm_may_have_kept_stop_working(table, ending):
    table.gm.do("promote", table.other.seat)
    kept = links.make_link(table.gm.seat)
    table.gm.do(ending, table.other.seat)
    assert table.stranger.client.post(kept).status_code == 404


@pytest.mark.parametrize("sent", [{}, {"invitation": ["keep", "replace"]}])
def test_a_removed_member_cannot_walk_back_in_by_the_same_invitation(table, sent):
    old = f"/join/{table.campaign.invitation}/"
    assert 'value="replace" checked' in table.gm.get("remove-member", table.player.seat).text
    table.gm.do("remove-member", table.player.seat, **sent)
    assert table.player.client.post(old, {"name": "Ana"}).status_code == 404
    assert fresh(table.campaign).invitation in table.gm.get("invitation").text


def test_the_gm_may_keep_the_invitation(table):
    table.gm.do("remove-member", table.player.seat, invitation="keep")
    assert fresh(table.campaign).invitation == table.campaign.invitation


def test_removing_does_not_open_a_closed_invitation(table):
    table.gm.do("close-invitation")
    table.gm.do("remove-member", table.player.seat)
    assert fresh(table.campaign).invitation is None


def test_a_member_or_the_gm_corrects_a_name(table):
    table.player.do("rename-member", table.player.seat, name="Anna")
    assert table.other.feed()[-1] == "Ana is now called Anna."
    table.gm.do("rename-member", table.player.seat, name="ANNA")
    assert table.other.feed()[-1] == "The GM renamed Anna to ANNA."
    assert "ANNA player" in table.other.sees("members")


def test_a_name_is_not_taken_from_another_nor_changed_by_another_player(table):
    ana = table.player.seat
    assert "already called ben" in table.player.refused("rename-member", ana, name="ben")
    assert "Only the GM" in table.other.refused("rename-member", ana, name="Fool")
