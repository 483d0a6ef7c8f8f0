"""The invitation, and who is at the table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.actions import links, membership, signing_out
from campaigns.addresses import full_url
from campaigns.browser import Browser
from campaigns.forms import MemberForm
from campaigns.lookup import find_member
from campaigns.models import Seat
from campaigns.replies import done, show
from web.replies import go_to, page_with_form


@access.gm
@require_safe
def invitation(request: HttpRequest, seat: Seat) -> HttpResponse:
    return show(request, seat, "campaigns/invitation.html", show_code="code" in request.GET)


@access.member
@require_POST
def give_seat_link(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    seat.submission = ""  # a link is shown only once, so a retry needs a new one
    member, path = links.give_seat_link(seat, key)
    url = full_url(request, path)
    return show(request, seat, "campaigns/seat_link.html", member=member, url=url)


@access.member
@require_POST
def sign_out_other_devices(request: HttpRequest, seat: Seat) -> HttpResponse:
    browser = Browser.of(request)
    signing_out.sign_out_other_devices(seat, browser.mark)
    browser.sit(seat)
    messages.success(request, "Your other devices are signed out.")
    return go_to(request, "members", seat.campaign.key)


@access.gm
@page_with_form
def remove_member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if request.method != "POST":
        member = find_member(seat.campaign, key)
        return show(request, seat, "campaigns/remove_member.html", member=member)
    membership.remove_member(seat, key, keep_invitation=request.POST.get("invitation") == "keep")
    return done(request)


@access.member
@page_with_form
def rename_member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    member = membership.member_to_rename(seat, key)
    if request.method != "POST":
        form = MemberForm(initial={"name": member.name}, auto_id="tool-%s")
        return show(request, seat, "campaigns/rename_member.html", member=member, form=form)
    membership.rename_member(seat, key, **MemberForm(request.POST).valid())
    return done(request)
