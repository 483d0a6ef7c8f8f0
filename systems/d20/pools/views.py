"""Restoring SD, and reading a ledger."""

from django.core.paginator import Paginator
from django.db.models import Sum, Window
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Seat, Viewer
from campaigns.replies import done, show
from characters.lookup import own_character, readable_character
from characters.models import Movement
from systems.d20.access import d20_only
from systems.d20.pools import actions
from systems.d20.pools.forms import RestoreForm, SpendForm
from web.refusals import NotAllowed, Refused
from web.replies import is_htmx, page_with_form

LINES_A_PAGE = 100


@access.gm
@d20_only
@page_with_form
def restore(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        data = RestoreForm(seat.campaign, request.POST).valid()
        actions.restore_sd(seat, data["characters"], data["amount"])
        return done(request)
    form = RestoreForm(seat.campaign, only=request.GET.get("only", ""))
    return show(request, seat, "d20/pools/restore.html", form=form)


@access.gm
@d20_only
@require_POST
def take(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = RestoreForm(seat.campaign, request.POST).valid()
    if data["amount"] is None:
        raise Refused("Type how many SD to take.", "amount")
    actions.take_sd(seat, data["characters"], data["amount"])
    return done(request)


@access.member
@d20_only
@require_safe
def ledger(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    character = readable_character(seat, key)
    if character.is_npc and not seat.is_gm:  # its lines would count the GM's secret rolls
        raise NotAllowed("Only the GM can read an NPC’s ledger.")
    movements = character.movements.annotate(balance=Window(Sum("amount"), order_by="pk"))
    paginator = Paginator(movements.select_related("entry").order_by("-pk"), LINES_A_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    lines = [(movement, _reason(movement, seat.viewer)) for movement in page]
    template = "d20/pools/ledger_lines.html" if is_htmx(request) else "d20/pools/ledger.html"
    return show(request, seat, template, character=character, page=page, lines=lines)


def _reason(movement: Movement, viewer: Viewer) -> str:
    """SD spent on a private or blind roll show as spent, without the reason."""
    facts = movement.entry.facts_for(viewer) if movement.entry else None
    return str(facts["sentence"]) if facts else ""


@access.member
@d20_only
@page_with_form
def spend(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if request.method == "POST":
        actions.spend_sd(seat, key, **SpendForm(request.POST).valid())
        return done(request)
    character = own_character(seat, key)
    form = SpendForm.opening(character, request.GET.get("audience") or seat.audience_of(key))
    return show(request, seat, "d20/pools/spend.html", character=character, form=form)
