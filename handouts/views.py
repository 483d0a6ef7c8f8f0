from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns import access, feed
from campaigns.keys import draft_key
from campaigns.models import Campaign, Seat, Viewer
from campaigns.notices import BLANK
from campaigns.panels import Board
from campaigns.replies import show
from characters.lookup import known_as, played_by
from handouts import actions
from handouts.card import HANDOUT, HandoutCard
from handouts.forms import HandoutForm
from handouts.lookup import find_handout, readers_of, yet_to_see
from handouts.models import Handout
from pictures.lookup import find_picture
from web.replies import go_to, page_with_form


@access.gm
@page_with_form
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    key = draft_key(request, seat.key)
    handout = seat.campaign.handouts.filter(key=key).first() or Handout(key=key)
    return _edit(request, seat, handout)


@access.gm
@page_with_form
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _edit(request, seat, find_handout(seat.campaign, key))


@access.gm
@require_safe
def choose_readers(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    handout = find_handout(seat.campaign, key)
    board = Board(seat.campaign)
    players = {
        player.key: known_as(player.name, [each.name for each in played_by(board, player.pk)])
        for player in yet_to_see(handout)
    }
    return show(
        request,
        seat,
        "handouts/show.html",
        handout=handout,
        picture=find_picture(seat.campaign, handout.picture),
        readers=readers_of(handout),
        is_public=handout.showings.filter(seat=None).exists(),
        players=players.items(),
    )


@access.member
@require_safe
def read(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return reading(request, seat.campaign, seat.viewer, key)


def reading(request: HttpRequest, campaign: Campaign, viewer: Viewer, key: str) -> HttpResponse:
    """The whole of the handout that an entry shows."""
    cards = campaign.entries.narrowed_for(viewer).filter(kind__in=(HANDOUT.name, BLANK.name))
    entry = get_object_or_404(cards, key=key)
    context: dict[str, object] = {"campaign": campaign}
    if seen := feed.see(campaign, entry, viewer):
        if not isinstance(seen.facts, HandoutCard):
            raise Http404
        context |= {"card": seen.facts, "picture": find_picture(campaign, seen.facts.picture)}
    if viewer.is_gm:
        context["handout"] = campaign.handouts.filter(showings__entry=entry).first()
    return render(request, "handouts/reading.html", context)


def _edit(request: HttpRequest, seat: Seat, handout: Handout) -> HttpResponse:
    form = HandoutForm(seat.campaign, handout).edited(request)
    if request.method == "POST":
        with form.showing_refusals(request):
            actions.write_handout(seat, handout.key, form.edit(), may_be_new=not handout.pk)
            messages.success(request, "Handout saved.")
            return go_to(request, "handouts", seat.campaign.key)
    readers = readers_of(handout) if handout.pk else ""
    return show(request, seat, "handouts/edit.html", handout=handout, form=form, readers=readers)
