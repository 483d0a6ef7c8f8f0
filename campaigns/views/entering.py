"""The ways in. Chat apps open links to preview them, so a GET here changes nothing.

Any of these may be sent again, after a lost reply or from a stale tab. The same browser then
gets the same seat.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import access, throttle
from campaigns.actions import knocking, links, membership
from campaigns.browser import Browser
from campaigns.forms import JoinForm
from campaigns.models import Campaign, Knock, Seat
from web.refusals import Refused
from web.replies import go_to, is_htmx, page_with_form, refusal
from web.text import tidy

DEAD_LINK = "This link no longer works: it was used, has expired or was replaced. Get a new one."


@access.anyone
@page_with_form
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    browser = Browser.of(request)
    link = links.find_link(token, browser.mark)
    if link is None:
        return _dead_link(request)
    seat = link.seat
    if request.method != "POST":
        current = browser.seat_in(seat.campaign.key) if seat else None
        return render(request, "campaigns/link.html", {"link_seat": seat, "current": current})
    if not links.use_link(link, browser.mark):
        return _dead_link(request)
    if seat is None:
        browser.become_host()
        return go_to(request, "home")
    return enter(request, seat)


@access.anyone
@page_with_form
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        return _dead_link(request)
    browser = Browser.of(request)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        with form.showing_refusals(request):
            return enter(request, membership.join(campaign, form.valid()["name"], browser))
    players = campaign.seats.at_table().filter(is_gm=False)
    # On a phone, the keyboard would cover the names.
    form.fields["name"].widget.attrs["autofocus"] = not players
    context = {
        "invited_to": campaign,
        "form": form,
        "current": browser.seat_in(campaign.key),
        "players": players,
    }
    return render(request, "campaigns/join.html", context, status=422 if form.errors else 200)


@access.anyone
@require_POST
def knock(request: HttpRequest, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        return _dead_link(request)
    browser, seat_key = Browser.of(request), tidy(request.POST.get("seat", ""))
    for seat in browser.own_seats(campaign):
        if seat.key == seat_key:
            return enter(request, seat)
    browser.wait_on(knocking.knock(campaign, seat_key, browser.mark))
    return go_to(request, "doorstep")


@access.anyone
@page_with_form
def doorstep(request: HttpRequest) -> HttpResponse:
    """Where a knocker waits. The page posts here every second to ask if the door is open."""
    browser = Browser.of(request)
    waiting = Knock.objects.filter(key=browser.knock_key).select_related("seat__campaign").first()
    seat = browser.seat_knocked_for()
    if request.method != "POST":
        return render(request, "campaigns/doorstep.html", {"knock": waiting, "own_seat": seat})
    if waiting and waiting.admitted:
        seat = waiting.seat
    if seat:
        return enter(request, seat)
    if waiting and is_htmx(request):
        return HttpResponse(status=204)
    return go_to(request, "doorstep")


def enter(request: HttpRequest, seat: Seat) -> HttpResponse:
    Browser.of(request).sit(seat)
    return go_to(request, "room", seat.campaign.key)


def _dead_link(request: HttpRequest) -> HttpResponse:
    throttle.count_dead_link(request)
    if is_htmx(request):
        return refusal(request, Refused(DEAD_LINK), 404)
    return render(request, "campaigns/dead_link.html", status=404)
