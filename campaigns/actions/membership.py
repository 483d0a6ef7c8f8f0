"""Joining the table, and leaving it."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns import feed, limits
from campaigns.actions.links import cancel_links, cancel_ways_into
from campaigns.browser import Browser
from campaigns.changes import action, gm_action, gm_upkeep, locked, require_in_play
from campaigns.keys import new_token
from campaigns.lookup import find_member
from campaigns.models import Campaign, Seat
from campaigns.signals import seat_removed
from web.refusals import NotAllowed, Refused
from web.text import same_name


def join(invited_to: Campaign, name: str, browser: Browser | None = None) -> Seat:
    """A browser that gives the name of a seat of its own gets that seat again."""
    with locked(invited_to.pk) as campaign:
        for own in browser.own_seats(campaign) if browser else ():
            if same_name(name, own.name):
                return own
        require_in_play(campaign)
        if campaign.invitation != invited_to.invitation:
            raise Refused("This invitation was just closed. Ask the GM for a new one.")
        names = list(campaign.seats.at_table().values_list("name", flat=True))
        if any(same_name(name, taken) for taken in names):
            raise Refused(
                f"Someone here is already called {name}. If that is you, tap your name under "
                "“I’ve played before”; if not, pick another name.",
                "name",
            )
        if len(names) >= limits.MEMBERS:
            raise Refused(f"This campaign is full: it has {limits.MEMBERS} members.")
        feed.announce(campaign, f"{name} joined the table.")
        campaign.mark_changed()
        seat = campaign.seats.create(name=name)
        if browser:
            seat.entrances.create(browser=browser.mark)
        return seat


@gm_upkeep
def set_invitation(seat: Seat, *, is_open: bool) -> None:
    """Either way, the old invitation stops working."""
    seat.campaign.invitation = new_token() if is_open else None
    seat.campaign.save(update_fields=["invitation"])


@gm_upkeep
def remove_member(seat: Seat, key: str, *, keep_invitation: bool = False) -> None:
    """An open invitation is replaced, or they could walk straight back in."""
    member = _other_member(seat, key)
    unseat(member)
    if seat.campaign.invitation and not keep_invitation:
        seat.campaign.invitation = new_token()
        seat.campaign.save(update_fields=["invitation"])
    feed.report(seat, f"removed {member} from the table.")


def unseat(member: Seat) -> None:
    member.removed = True
    member.save(update_fields=["removed"])
    cancel_ways_into(member)
    member.knock_set.all().delete()
    seat_removed.send(Seat, seat=member)


@gm_action
def set_role(seat: Seat, key: str, *, is_gm: bool) -> None:
    member = _other_member(seat, key)
    role = "a GM" if is_gm else "a player"
    if member.is_gm == is_gm:
        raise Refused(f"{member} is already {role}.")
    if member.is_gm:
        cancel_links(member)
    member.knock_set.all().delete()  # nobody knocks for a GM's seat
    member.is_gm = is_gm
    member.save(update_fields=["is_gm"])
    feed.announce(seat.campaign, f"{member} is now {role}.")


@action
def rename_member(seat: Seat, key: str, name: str) -> None:
    member = member_to_rename(seat, key)
    others = seat.campaign.seats.at_table().exclude(pk=member.pk)
    if any(same_name(name, other.name) for other in others):
        raise Refused(f"Someone here is already called {name}.", "name")
    if name == member.name:
        return
    if member == seat:
        feed.report(seat, f"is now called {name}.")
    else:
        feed.report(seat, f"renamed {member} to {name}.")
    member.name = name
    member.save(update_fields=["name"])


def member_to_rename(seat: Seat, key: str) -> Seat:
    if key != seat.key and not seat.is_gm:
        raise NotAllowed("Only the GM can rename someone else.")
    return find_member(seat.campaign, key)


def recover_gm_seat(campaign_id: int, browser_mark: str) -> Seat:
    """For the host. The table is told, as it is of anything done over its head."""
    with locked(campaign_id) as campaign:
        if campaign.state != Campaign.State.READY:
            raise Http404
        gm = campaign.seats.at_table().filter(is_gm=True).first()
        gm = gm or campaign.seats.create(name="GM", is_gm=True)
        if not gm.entrances.filter(browser=browser_mark).exists():
            gm.entrances.create(browser=browser_mark)
            feed.announce(campaign, f"The host took the seat of {gm} in a new browser.")
        return gm


def _other_member(seat: Seat, key: str) -> Seat:
    member = get_object_or_404(seat.campaign.seats, key=key)
    if member.removed:
        raise Refused(f"{member} has already been removed.")
    if member == seat:
        raise Refused("Another GM must do that for you, so that the table always has one.")
    return member
