"""Making a campaign for a browser. There is no seat yet to hold the form's receipt."""

from django.db import IntegrityError, transaction

from campaigns.actions.founding import make_campaign
from campaigns.browser import Browser
from campaigns.keys import digest
from campaigns.models import Entrance, Seat


def make_campaign_once(browser: Browser, name: str, system: str, gm_name: str, drawn: str) -> Seat:
    """The same form again gets the same seat, as does a new one for a seat that never arrived."""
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
