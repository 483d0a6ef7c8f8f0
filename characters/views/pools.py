"""Restoring SD, and reading a ledger."""

from django.core.paginator import Paginator
from django.db.models import Sum, Window
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Seat, Viewer
from campaigns.refusals import NotAllowed, Refused
from campaigns.replies import done, is_htmx, page_with_form, show
from characters.actions import pools
from characters.forms import RestoreForm
from characters.lookup import readable_character
from characters.models import Movement

LINES_A_PAGE = 100


@access.gm
@access.needs_sd
@page_with_form
def restore(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        data = RestoreForm(seat.campaign, request.POST).valid()
        pools.restore_sd(seat, data["characters"], data["amount"])
        return done(request)
    form = RestoreForm(seat.campaign, only=request.GET.get("only", ""))
    return show(request, seat, "characters/tools/restore.html", form=form)


@access.gm
@access.needs_sd
@require_POST
def take(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = RestoreForm(seat.campaign, request.POST).valid()
    if data["amount"] is None:
        raise Refused("Type how many SD to take.", "amount")
    pools.take_sd(seat, data["characters"], data["amount"])
    return done(request)


@access.member
@access.needs_sd
@require_safe
def ledger(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    character = readable_character(seat, key)
    if character.is_npc and not seat.is_gm:  # its lines would count the GM's secret rolls
        raise NotAllowed("Only the GM can read an NPC’s ledger.")
    movements = character.movements.annotate(balance=Window(Sum("amount"), order_by="pk"))
    paginator = Paginator(movements.select_related("entry").order_by("-pk"), LINES_A_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    lines = [(movement, _reason(movement, seat.viewer)) for movement in page]
    template = "characters/ledger_lines.html" if is_htmx(request) else "characters/ledger.html"
    return show(request, seat, template, character=character, page=page, lines=lines)


def _reason(movement: Movement, viewer: Viewer) -> str:
    """SD spent on a private or blind roll show as spent, without the reason."""
    facts = movement.entry.facts_for(viewer) if movement.entry else None
    return str(facts["sentence"]) if facts else ""
