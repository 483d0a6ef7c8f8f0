"""Restoring SD, and reading a ledger."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Entry, Seat, Viewer
from campaigns.replies import done, show
from characters.ledger_lines import public_lines, real_lines
from characters.lookup import own_character, readable_character
from systems.d20.access import d20_only
from systems.d20.pools import actions
from systems.d20.pools.forms import RestoreForm, SpendForm
from web.refusals import NotAllowed, Refused
from web.replies import is_htmx, page_with_form

LINES_A_PAGE = 100


@access.gm
@d20_only
@require_POST
def restore(request: HttpRequest, seat: Seat) -> HttpResponse:
    data = RestoreForm(seat.campaign, request.POST).valid()
    actions.restore_sd(seat, data["characters"], data["amount"])
    return done(request)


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
    read = real_lines if character.is_run_by(seat.viewer) else public_lines
    newest_first = [line for line in read(character) if line.amount][::-1]
    page = Paginator(newest_first, LINES_A_PAGE).get_page(request.GET.get("page"))
    entries = seat.campaign.entries.defer("record").in_bulk([line.entry_id for line in page])
    lines = [(line, _reason(entries.get(line.entry_id), seat.viewer)) for line in page]
    template = "d20/pools/ledger_lines.html" if is_htmx(request) else "d20/pools/ledger.html"
    return show(request, seat, template, character=character, page=page, lines=lines)


def _reason(entry: Entry | None, viewer: Viewer) -> str:
    """A character's new player is not told what the last one spent SD on in private."""
    facts = entry.facts_for(viewer) if entry else None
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
