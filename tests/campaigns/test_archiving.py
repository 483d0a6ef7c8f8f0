from django.urls import reverse

from tests.checks.taps import accept, ask, offer
from tests.refusals import refusal
from tests.tables import sd, text_of


def test_an_archive_is_read_but_not_played_and_comes_back_as_it_was(table, dice):
    request = ask(table)
    offer(table, request, 1)
    table.gm.do("archive")
    assert "The GM archived the campaign." in table.player.sees()
    assert "The GM asks" not in table.player.sees()
    assert "Offered at" not in table.gm.sees()
    for answer in (
        refusal(table.player, "roll", table.ilse, pick="ability:Agility"),
        refusal(table.player, "send-line", text="Hello"),
        refusal(table.player, "accept", request, revision=1, price=1),
        refusal(table.gm, "stress"),
        refusal(table.gm, "archive"),
    ):
        assert "archived" in answer
    table.gm.do("unarchive")
    assert "The GM asks" in table.player.sees()
    assert "Offered at" in table.gm.sees()
    dice.load(10)
    accept(table, request, 1)
    assert sd(table.ilse) == 5


def test_access_can_still_be_cut_in_an_archive(table):
    table.gm.do("archive")
    table.gm.do("remove-member", table.player.seat)
    assert table.player.page().status_code == 404


def test_its_invitation_invites_nobody_new(table):
    table.gm.do("archive")
    page = text_of(table.stranger.client.get(reverse("join", args=[table.campaign.invitation])))
    assert "This campaign is archived" in page
    assert "I’ve played before" in page
    assert "You are invited" not in page
    assert "Your name" not in page
