import pytest
from django.db import connection
from django.urls import reverse

from campaigns.actions import links
from campaigns.models import Campaign
from tests.checks.taps import accept, ask, call, challenge, lock, offer, social_contest
from tests.refusals import errors, nothing_changes, status
from tests.snapshots import every_row
from tests.tables import d20_table, text_of
from tests.transfer.moving import host
from transfer import clearing


def use_every_feature(table):
    first, second = social_contest(table, 1)
    lock(table, table.player, first, "Negotiation", boost=1)
    lock(table, table.gm, second)
    table.gm.do("correct", table.last_roll(), version=1, score=12)
    table.gm.do("void", table.last_roll())
    request = ask(table, audience="private")
    offer(table, request, 2)
    accept(table, request, 2)
    table.gm.do("reveal", table.last_roll())
    ask(table)
    lock(table, table.other, challenge(table)[0], boost=1)
    called, _ = call(table, "Stealth", table.ilse, table.marrow, target=table.captain)
    table.player.do("answer-call", called)
    table.player.do("new-move", table.ilse, name="Dagger", effect="d4")
    table.player.do("send-line", text="/br dagger", character=table.ilse, token="once")
    table.gm.do("remove-character", table.npc("Lurker", off_stage=True))
    table.gm.do("remove-member", table.join("Cy").seat)
    links.make_link(table.player.seat)
    knock = reverse("knock", args=[table.campaign.invitation])
    table.stranger.client.post(knock, {"seat": table.other.seat.key})


@pytest.mark.parametrize("archived", [False, True])
def test_deleting_leaves_no_row_of_it_and_every_row_of_another(
    roll_under, dice, archived, django_capture_on_commit_callbacks
):
    dice.always(4)
    before, table = every_row(), d20_table()
    use_every_feature(table)
    if archived:
        table.gm.do("archive")
    with django_capture_on_commit_callbacks(execute=True):
        table.gm.do("delete-campaign", confirmation=" the toll  BRIDGE")
    connection.check_constraints()
    assert every_row() == before
    assert table.player.page().status_code == 404


def test_it_takes_the_gm_and_the_campaigns_name(table):
    assert list(errors(table.gm, "delete-campaign", confirmation="yes")) == ["confirmation"]
    assert status(table.player, "delete-campaign", confirmation=table.campaign.name) == 403


def test_a_campaign_that_merely_has_no_seats_is_kept_and_the_host_can_sit_in_it(table):
    table.campaign.seats.update(removed=True)
    Campaign.objects.update(invitation=None)
    with nothing_changes():
        clearing.sweep()
        clearing.clear(table.campaign.pk)
        clearing.give_up_import(table.campaign.pk)
    sat = host().post(reverse("recover-gm-seat", args=[table.campaign.key]), follow=True)
    assert sat.context["seat"].is_gm


def test_a_deleting_that_was_cut_short_is_hidden_and_is_finished_by_the_sweep(table):
    table.gm.do("delete-campaign", confirmation=table.campaign.name)  # and nothing after its commit
    assert Campaign.objects.get().name not in text_of(host().get("/"))
    assert host().post(reverse("recover-gm-seat", args=[table.campaign.key])).status_code == 404
    clearing.sweep()
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("name", "typed"), [("Baldur’s Gate – II", "baldur's gate - ii"), ("Ana's", "Ana’s")]
)
def test_the_name_is_confirmed_with_any_keyboards_apostrophe(table, name, typed):
    table.gm.do("change-settings", name=name)
    table.gm.do("delete-campaign", confirmation=typed)
    assert table.gm.page().status_code == 404
