"""A watcher's pages know only the link. No cookie counts here, so the GM's own shows no more."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaigns import access, feed, throttle
from campaigns.models import ONLOOKER, Campaign, Seat
from campaigns.panels import Board
from campaigns.replies import show
from campaigns.views.feed import earlier_page, news
from handouts.views import reading
from pictures.views import picture_for
from turns.panels import TURN
from watchers import limits, live
from watchers.models import WatchLink
from watchers.panels import PANELS
from web import rates
from web.replies import go_to, is_htmx


@access.anyone
@require_safe
def watch(request: HttpRequest, token: str, is_stream: bool = False) -> HttpResponse:
    link = _find(request, token)
    if link is None:
        template = "watchers/stream_ended.html" if is_stream else "watchers/ended.html"
        return render(request, template, status=404)
    board, panels = Board(link.campaign), [TURN] if is_stream else PANELS
    context = {
        "link": link,
        "campaign": link.campaign,
        "page": feed.page(link.campaign, ONLOOKER),
        "panels": {each.name: SafeString(board.draw(each, ONLOOKER).html) for each in panels},
    }
    return render(request, "watchers/stream.html" if is_stream else "watchers/watch.html", context)


@access.anyone
@require_safe
def earlier(request: HttpRequest, token: str) -> HttpResponse:
    return earlier_page(request, _watched(request, token), ONLOOKER)


@access.anyone
@require_safe
def picture(request: HttpRequest, token: str, key: str, part: str) -> HttpResponse:
    return picture_for(_watched(request, token), ONLOOKER, key, part)


@access.anyone
@require_safe
def read(request: HttpRequest, token: str, key: str) -> HttpResponse:
    return reading(request, _watched(request, token), ONLOOKER, key)


@access.anyone
@require_safe
def catch_up(request: HttpRequest, token: str) -> HttpResponse:
    link = WatchLink.objects.find(token)
    if link is None:
        raise Http404  # never a 429, which a page would take for an outage, and so stay open
    _count_request(link)
    return news(request, link.campaign, live.find_bookmark(link, request.GET))


def card(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The answer to a GM who has changed the link."""
    if is_htmx(request):
        return show(request, seat, "watchers/link.html")
    return go_to(request, "members", seat.campaign.key)


def _watched(request: HttpRequest, token: str) -> Campaign:
    link = _find(request, token)
    if link is None:
        raise Http404
    return link.campaign


def _find(request: HttpRequest, token: str) -> WatchLink | None:
    link = WatchLink.objects.find(token)
    if link is None:
        throttle.count_dead_link(request)
    else:
        _count_request(link)
    return link


def _count_request(link: WatchLink) -> None:
    rates.count(f"watching:{link.pk}", limits.REQUESTS_A_MINUTE, "requests on this watch link")
