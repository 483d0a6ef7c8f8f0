from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.addresses import invitation_url
from campaigns.models import Seat
from campaigns.replies import done, show
from discord import actions
from discord.models import posts_chat
from history.recap.markdown import recap_markdown
from web.refusals import Refused
from web.replies import is_htmx

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


@access.gm
@require_POST
def set_chat(request: HttpRequest, seat: Seat) -> HttpResponse:
    actions.set_chat(seat, is_posted="chat" in request.POST)
    return card(request, seat)


@access.gm
@require_POST
def post_invitation(request: HttpRequest, seat: Seat) -> HttpResponse:
    url = invitation_url(request, seat.campaign)
    if urlsplit(url).hostname in THIS_COMPUTER:
        raise Refused("This invitation works only on this computer. Put the table online first.")
    actions.post_invitation(seat, url)
    return _on_its_way(request, seat, "The invitation")


@access.gm
@require_POST
def post_recap(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with_chat = posts_chat(seat.campaign_id)
    actions.post_recap(seat, recap_markdown(seat.campaign, key, with_chat=with_chat))
    return _on_its_way(request, seat, "The recap")


def card(request: HttpRequest, seat: Seat) -> HttpResponse:
    return show(request, seat, "discord/settings.html") if is_htmx(request) else done(request)


def _on_its_way(request: HttpRequest, seat: Seat, what: str) -> HttpResponse:
    if not is_htmx(request):
        return done(request)
    return show(request, seat, "discord/on_its_way.html", what=what)
