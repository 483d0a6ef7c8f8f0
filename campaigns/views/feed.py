"""The feed over HTTP: scrolling back, and keeping up while there is no socket."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns import access, feed
from campaigns.live import frames, polling, presence
from campaigns.models import Campaign, Seat, Viewer
from campaigns.view_as import viewer_for
from web.text import tidy


@access.member
@require_safe
def earlier(request: HttpRequest, seat: Seat) -> HttpResponse:
    viewer = viewer_for(seat, request.GET.get("as", ""))
    return earlier_page(request, seat.campaign, viewer)


@access.member
@require_safe
def catch_up(request: HttpRequest, seat: Seat) -> HttpResponse:
    if "polling" in request.GET:
        presence.report_polling(seat, is_hidden=request.GET["polling"] == "hidden")
    return news(request, seat.campaign, frames.find_bookmark(seat, request.GET))


def earlier_page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    visible = campaign.entries.narrowed_for(viewer)
    before = get_object_or_404(visible, key=tidy(request.GET.get("before", "")))
    page = feed.page(campaign, viewer, before)
    return render(request, "campaigns/feed_page.html", {"page": page})


def news(
    request: HttpRequest, campaign: Campaign, bookmark: frames.Bookmark | None
) -> HttpResponse:
    if bookmark is None:
        return HttpResponse(status=205)  # reload
    hashes = tuple(request.GET.get("hashes", "").split())
    frame = polling.everything_new(campaign, bookmark, hashes)
    if frame.closing:  # the seat changed just now, and the next request is told how
        return HttpResponse(status=205)
    return HttpResponse(frame.text, headers={"Panel-Hashes": " ".join(frame.bookmark.panel_hashes)})
