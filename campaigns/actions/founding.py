"""A campaign's own life: made, changed, archived, deleted."""

from functools import partial

from django.db import IntegrityError, transaction

from campaigns import feed
from campaigns.browser import Browser
from campaigns.changes import gm_action, gm_upkeep
from campaigns.keys import digest
from campaigns.models import Campaign, Entrance, Knock, Link, Seat
from campaigns.notices import ANNOUNCEMENT
from campaigns.signals import campaign_abandoned, campaign_made
from web.edits import Edit
from web.refusals import Refused
from web.text import fold

SETTINGS = ("name", "house_rules", "welcome")


@transaction.atomic
def make_campaign(name: str, system: str, gm_name: str = "") -> Seat:
    """Returns the GM's seat."""
    campaign = Campaign.objects.create(name=name, system=system)
    campaign_made.send(Campaign, campaign=campaign)
    return campaign.seats.create(name=gm_name or "GM", is_gm=True)


def make_campaign_once(browser: Browser, name: str, system: str, gm_name: str, drawn: str) -> Seat:
    """The same form again gets the same seat, as does a new one for a seat that never arrived.

    There is no seat yet to hold the form's receipt.
    """
    form = digest(f"{drawn} {system} {name}")
    made = Entrance.objects.filter(browser=browser.mark).exclude(form="")
    made.filter(seat__removed=True).delete()
    never_arrived = made.filter(seat__campaign__name=name, seat__campaign__system=system).exclude(
        seat__in=browser.seats()
    )
    if earlier := never_arrived.first():
        return earlier.seat
    try:
        with transaction.atomic():
            seat = make_campaign(name, system, gm_name)
            seat.entrances.create(browser=browser.mark, form=form)
    except IntegrityError:
        return made.get(form=form).seat
    return seat


@gm_action
def change_settings(seat: Seat, edit: Edit) -> None:
    campaign = seat.campaign
    wanted = edit.onto({name: getattr(campaign, name) for name in SETTINGS})
    name, house_rules = wanted["name"], wanted["house_rules"]
    if name != campaign.name:
        feed.announce(campaign, f"The campaign is now called {name}.")
    for rule, wording in campaign.game.house_rules.items():
        if (rule in house_rules) != (rule in campaign.house_rules):
            state = "on" if rule in house_rules else "off"
            feed.append(campaign, ANNOUNCEMENT, f"House rule {state}: {wording}.")
    campaign.name, campaign.house_rules = name, sorted(set(house_rules))
    campaign.welcome = wanted["welcome"]
    campaign.save(update_fields=SETTINGS)


@gm_upkeep
def set_archived(seat: Seat, archived: bool) -> None:
    campaign = seat.campaign
    if campaign.archived == archived:
        raise Refused(f"The campaign is already {'archived' if archived else 'in play'}.")
    campaign.archived = archived
    campaign.save(update_fields=["archived"])
    verb = "archived" if archived else "brought back"
    feed.report(seat, f"{verb} the campaign.")


@gm_upkeep
def delete_campaign(seat: Seat, confirmation: str) -> None:
    """With no seat and no way in, it is gone for everyone. Its rows go after, a few at a time."""
    if fold(confirmation) != fold(seat.campaign.name):
        raise Refused(f"That is not “{seat.campaign.name}”. Nothing was deleted.", "confirmation")
    campaign = seat.campaign
    campaign.seats.update(removed=True)
    Link.objects.filter(seat__campaign=campaign).delete()
    Knock.objects.filter(seat__campaign=campaign).delete()
    campaign.state, campaign.invitation = Campaign.State.DELETED, None
    campaign.save(update_fields=["state", "invitation"])
    transaction.on_commit(partial(campaign_abandoned.send, Campaign, campaign=campaign))
