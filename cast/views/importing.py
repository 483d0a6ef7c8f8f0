from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import show
from cast.actions import importing
from cast.forms import PreviewForm, RosterForm
from cast.layout import Layout
from cast.lookup import vocabulary_of
from cast.models import Roster
from cast.preview import ImportPreview, column_order
from cast.reading import read_tables
from cast.rows import read_rows
from web.refusals import AlreadyDone, Refused
from web.replies import go_to, page_with_form


@access.gm
@page_with_form
def read_roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    vocabulary = vocabulary_of(seat.campaign)
    if request.method != "POST":
        return show(request, seat, "cast/bring.html", form=RosterForm(), vocabulary=vocabulary)
    field, source, data = RosterForm(request.POST, request.FILES).brought()
    try:
        tables = read_tables(data, vocabulary)
        Layout.as_read(tables[0], vocabulary)
    except Refused as refused:
        raise Refused(str(refused), field) from None
    try:
        roster = importing.keep_roster(seat, source, tables)
    except AlreadyDone:  # its reply was lost, and with it the way to the preview
        roster = seat.rosters.latest("pk")
    return go_to(request, "preview-roster", seat.campaign.key, roster.key)


@access.gm
@page_with_form
def preview(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """A POST only redraws it: the ticks of a long roster would not fit in an address."""
    roster = get_object_or_404(seat.rosters, key=key)
    as_read = _as_read(request, seat, roster)
    if request.method != "POST":
        shown = ImportPreview(seat.campaign, as_read, column_order(as_read))
        return show(request, seat, "cast/preview_page.html", roster=roster, preview=shown)
    form = PreviewForm(as_read, request.POST)
    shown = ImportPreview(
        seat.campaign, form.layout(), column_order(as_read), form.unticked(), form.opened
    )
    return show(request, seat, "cast/preview.html", roster=roster, preview=shown)


@access.gm
@require_POST
def save(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    roster = get_object_or_404(seat.rosters, key=key)
    form = PreviewForm(_as_read(request, seat, roster), request.POST)
    layout = form.layout()
    if fault := layout.fault():
        raise Refused(fault)
    rows = read_rows(layout)
    with suppress(AlreadyDone):
        outcome = importing.bring_in(seat, rows, form.chosen(rows), form.valid()["stamp"])
        messages.success(request, outcome.sentence)
    return go_to(request, "cast", seat.campaign.key)


def _as_read(request: HttpRequest, seat: Seat, roster: Roster) -> Layout:
    tables = {str(at): table for at, table in enumerate(roster.tables) if not table.fault}
    if (table := tables.get(request.GET.get("table", "0"))) is None:
        raise Http404
    return Layout.as_read(table, vocabulary_of(seat.campaign))
