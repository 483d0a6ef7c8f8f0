"""The invitation, and who is at the table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.actions import knocking, links, membership, signing_out
from campaigns.addresses import full_url
from campaigns.browser import Browser
from campaigns.models import Seat
from campaigns.replies import done, show
from web.replies import go_to, page_with_form


@access.member
@require_safe
def members(request: HttpRequest, seat: Seat) -> HttpResponse:
    return show(request, seat, "campaigns/members.html")


@access.gm
@require_safe
def invitation(request: HttpRequest, seat: Seat) -> HttpResponse:
    return show(request, seat, "campaigns/invitation.html", show_code="code" in request.GET)


@access.gm
@require_POST
def set_invitation(request: HttpRequest, seat: Seat, is_open: bool) -> HttpResponse:
    membership.set_invitation(seat, is_open=is_open)
    return go_to(request, "members", seat.campaign.key)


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
@require_POST
def sign_out_member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    signing_out.sign_out_member(seat, key)
    messages.success(request, "Signed out. Give them a new link, or the invitation, to come back.")
    return go_to(request, "members", seat.campaign.key)


@access.gm
@page_with_form
def remove_member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if request.method != "POST":
        member = get_object_or_404(seat.campaign.seats.at_table(), key=key)
        return show(request, seat, "campaigns/remove_member.html", member=member)
    membership.remove_member(seat, key, keep_invitation=request.POST.get("invitation") == "keep")
    return done(request)


@access.gm
@require_POST
def set_role(request: HttpRequest, seat: Seat, key: str, is_gm: bool) -> HttpResponse:
    membership.set_role(seat, key, is_gm=is_gm)
    return done(request)


@access.gm
@require_POST
def answer_knock(request: HttpRequest, seat: Seat, key: str, admit: bool) -> HttpResponse:
    knocking.answer_knock(seat, key, admit=admit)
    return done(request)
