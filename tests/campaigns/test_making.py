import pytest
from django.urls import reverse

from campaigns.actions import links
from campaigns.models import Campaign
from tests.checks.taps import latest
from tests.refusals import nothing_changes
from tests.tables import text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def host(client):
    client.post(links.make_link(None))
    return client


def make(client, **form):
    return client.post(reverse("make-campaign"), {"name": "Мирослава", "system": "d20", **form})


@pytest.mark.parametrize("system", ["d20", "roll_under"])
def test_a_name_and_a_system_make_a_campaign_and_show_its_invitation(host, system):
    reply = make(host, system=system)
    campaign = Campaign.objects.get()
    assert (campaign.name, campaign.system, campaign.house_rules) == ("Мирослава", system, [])
    assert campaign.seats.get().is_gm
    assert campaign.invitation in host.get(reply.url).content.decode()


def test_only_the_host_makes_one_unless_that_is_open_to_all(client, settings):
    with nothing_changes():
        assert make(client).status_code == 403
    settings.OPEN_TO_ALL = True
    assert make(client).status_code == 302


@pytest.mark.parametrize(("field", "typed"), [("name", "\u200b"), ("system", ""), ("system", "d6")])
def test_bad_input_names_its_field_and_keeps_what_was_typed(host, field, typed):
    with nothing_changes():
        reply = make(host, gm_name="Noor", **{field: typed})
    assert (reply.status_code, list(reply.context["form"].errors)) == (422, [field])
    assert 'value="Noor"' in reply.content.decode()


def test_the_host_recovers_a_gm_seat_and_the_table_is_told(table, host):
    recover = reverse("recover-gm-seat", args=[table.campaign.key])
    assert table.player.client.post(recover).status_code == 403
    assert "Call for a roll" in text_of(host.post(recover, follow=True))
    assert "The host took the seat of GM" in latest(table.player)
