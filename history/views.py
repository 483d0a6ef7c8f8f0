from collections.abc import Callable
from functools import partial
from io import BytesIO, TextIOWrapper
from itertools import islice
from tempfile import TemporaryFile

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.feed import PAGE_SIZE, Articles
from campaigns.models import ONLOOKER, Seat
from campaigns.replies import show
from checks.cards import Card
from history import downloads, statistics
from history.forms import HistoryForm, ScopeForm
from history.home_copy import home_copy
from history.reading import read
from history.recap.sessions import all_sessions, holding, sessions_to_list
from history.reference import reference
from history.systems import history_of
from web.downloads import download
from web.fields import Form
from web.replies import is_htmx
from web.text import tidy

HISTORY, FAIRNESS = "history/history.html", "history/fairness.html"
LATEST_SESSIONS = 4
NEIGHBOURS = 15


@access.member
@require_safe
def history(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = HistoryForm(seat, request.GET)
    if not form.is_valid():
        return _refuse(request, seat, HISTORY, form)
    visible, key = seat.campaign.entries.narrowed_for(seat.viewer), request.GET.get("before")
    before = get_object_or_404(visible, key=tidy(key)) if key else None
    matches = form.filter().find(seat.campaign, seat.viewer, newest_first=True, before=before)
    found = [seen.entry for seen in islice(matches, PAGE_SIZE + 1)]
    articles = Articles(seat.campaign)
    sessions = [] if before or form.is_searching else sessions_to_list(seat.campaign)
    return show(
        request,
        seat,
        "history/entries.html" if is_htmx(request) else HISTORY,
        form=form,
        sessions=sessions[:LATEST_SESSIONS],
        session_count=len(sessions),
        articles=[(entry.key, articles.draw(entry, seat.viewer)) for entry in found[:PAGE_SIZE]],
        continues=bool(before),
        earlier=found[PAGE_SIZE - 1].key if len(found) > PAGE_SIZE else "",
    )


@access.member
@require_safe
def in_place(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """An entry among those that this reader saw before and after it."""
    visible = seat.campaign.entries.narrowed_for(seat.viewer).defer("record")
    entry = get_object_or_404(visible, key=key)
    before = list(visible.filter(pk__lt=entry.pk).order_by("-pk")[: NEIGHBOURS + 1])
    after = list(visible.filter(pk__gt=entry.pk).order_by("pk")[: NEIGHBOURS + 1])
    draw = partial(Articles(seat.campaign).draw, viewer=seat.viewer)
    return show(
        request,
        seat,
        "history/in_place.html",
        session=holding(all_sessions(seat.campaign), entry.pk),
        before=[draw(each) for each in reversed(before[:NEIGHBOURS])],
        here=draw(entry),
        after=[draw(each) for each in after[:NEIGHBOURS]],
        earlier=before[-1].key if len(before) > NEIGHBOURS else "",
        later=after[-1].key if len(after) > NEIGHBOURS else "",
    )


@access.gm
@require_safe
def card(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """The history is not live, so it asks for a card again when the GM has overruled it."""
    entry = get_object_or_404(seat.campaign.entries, key=key)
    return HttpResponse(Articles(seat.campaign).draw(entry, seat.viewer))


@access.member
@require_safe
def roll_dice(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """Every die of a roll that has too many for its card."""
    seen = next(read(seat.campaign, seat.campaign.entries.filter(key=key), seat.viewer), None)
    if seen is None or not isinstance(seen.facts, Card):
        raise Http404
    rows = {str(place): result for place, result in enumerate(seen.facts.results)}
    dice = rows.get(request.GET.get("row", ""), seen.facts.effect or seen.facts.result).dice
    return show(request, seat, "checks/entries/dice.html", dice=dice)


@access.member
@require_safe
def history_csv(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    write = partial(downloads.write_csv, columns=history_of(seat.campaign).columns)
    return _download(request, seat, write, "csv")


@access.member
@require_safe
def history_markdown(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    write = partial(downloads.write_markdown, title=seat.campaign.name)
    return _download(request, seat, write, "md")


@access.member
@require_safe
def fairness(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = ScopeForm(seat, request.GET)
    if not form.is_valid():
        return _refuse(request, seat, FAIRNESS, form)
    reports = statistics.reports(seat, form.period(), form.characters)
    rollers = [report for report in reports.values() if report.character and report.tally.dice]
    report = reports[form.cleaned_data["character"]]
    return show(request, seat, FAIRNESS, form=form, report=report, rollers=rollers)


@access.member
@require_safe
def rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    template = history_of(seat.campaign).rules_template
    return show(request, seat, template, **reference(seat.campaign, request.GET))


def _download(
    request: HttpRequest, seat: Seat, write: Callable[..., None], ending: str
) -> HttpResponseBase:
    """Written to a file first, so that a slow connection holds neither a thread nor memory."""
    form = HistoryForm(seat, request.GET)
    if not form.is_valid():
        return _refuse(request, seat, HISTORY, form)
    wanted = form.filter()
    # A GM's file gets passed round the table, so its secrets must be asked for by name.
    has_secrets = seat.is_gm and form.cleaned_data["secrets"]
    viewer = ONLOOKER if seat.is_gm and not has_secrets else seat.viewer
    text = TextIOWrapper(TemporaryFile(), encoding="utf-8", newline="")  # noqa: SIM115
    write(text, wanted.find(seat.campaign, viewer), wanted.period.zone)
    text.seek(0)
    title = "history with secrets" if has_secrets else "history"
    return download(text.detach(), f"{seat.campaign} {title}", ending)


def _refuse(request: HttpRequest, seat: Seat, template: str, form: Form) -> HttpResponse:
    page = show(request, seat, template, form=form)
    page.status_code = 422
    return page


@access.member
@require_safe
def take_home(request: HttpRequest, seat: Seat) -> FileResponse:
    return download(BytesIO(home_copy(seat).encode()), f"{seat.campaign} {seat.name}", "html")
