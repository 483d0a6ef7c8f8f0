from io import BytesIO
from itertools import islice

from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.feed import PAGE_SIZE, Articles, Seen
from campaigns.models import ONLOOKER, Seat
from campaigns.replies import show
from history.forms import RecapChoiceForm, SessionNameForm, ZoneForm
from history.reading import read
from history.recap import actions
from history.recap.choices import choices_in
from history.recap.markdown import markdown_of
from history.recap.sessions import Session, all_sessions, find_session, sessions_to_list
from history.recap.story import Fold, Story
from web.downloads import download
from web.replies import go_to, page_with_form
from web.text import tidy

ENTRIES_A_PAGE = 2_000


@access.member
@require_safe
def sessions(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = Paginator(sessions_to_list(seat.campaign), PAGE_SIZE).get_page(request.GET.get("page"))
    return show(request, seat, "history/sessions.html", sessions=page)


@access.member
@require_safe
def session(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    campaign, every = seat.campaign, all_sessions(seat.campaign)
    session = find_session(campaign, key, every)
    found, read_on = _page_of(request, session)
    story, articles = Story(session), Articles(campaign)
    passages = [
        {"fold": told} if isinstance(told, Fold) else {"card": articles.draw(told.entry, ONLOOKER)}
        for told in story.tell(found)
    ]
    return show(
        request,
        seat,
        "history/session.html",
        session=session,
        passages=passages,
        totals=story.totals,
        continues="after" in request.GET,
        read_on=read_on,
        previous=every[session.number - 2] if session.number > 1 else None,
        following=every[session.number] if session.number < len(every) else None,
        zone_form=ZoneForm(),
    )


@access.member
@require_safe
def session_markdown(request: HttpRequest, seat: Seat, key: str) -> FileResponse:
    session = find_session(seat.campaign, key)
    text = markdown_of(session, ZoneForm(request.GET).valid()["tz"])
    return download(BytesIO(text.encode()), f"{seat.campaign} {session}", "md")


@access.gm
@page_with_form
def edit_recap(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    session = find_session(seat.campaign, key)
    form = SessionNameForm(initial={"name": session.name, "summary": session.summary})
    if request.method == "POST":
        actions.name_session(seat, key, form.edited(request).edit())
        return go_to(request, "session", seat.campaign.key, key)
    found, read_on = _page_of(request, session)
    story, choices = Story(session), choices_in(session)
    lines = [
        _line(seen, story.matters(seen), choices.get(seen.entry.pk))
        for seen in found
        if seen.facts.sentence
    ]
    context = {"session": session, "form": form, "lines": lines, "read_on": read_on}
    return show(request, seat, "history/edit_recap.html", **context)


@access.gm
@require_POST
def choose_for_recap(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    is_kept = RecapChoiceForm(request.POST).valid()["is_kept"]
    actions.choose_for_recap(seat, key, is_kept=is_kept)
    session = find_session(seat.campaign, key)
    [seen] = read(seat.campaign, session.entries.filter(key=key), ONLOOKER)
    line = _line(seen, Story(session).matters(seen), is_kept)
    return show(request, seat, "history/recap_line.html", line=line)


def _line(seen: Seen, matters: bool, is_kept: bool | None) -> dict[str, object]:
    told = {True: "told", False: "hidden", None: "told" if matters else "folded"}[is_kept]
    return {
        "key": seen.entry.key,
        "sentence": seen.facts.sentence,
        "is_kept": is_kept,
        "told": told,
    }


def _page_of(request: HttpRequest, session: Session) -> tuple[list[Seen], str]:
    """Its public entries, and the key of the last if more follow."""
    entries = session.entries.narrowed_for(ONLOOKER)
    if after := request.GET.get("after"):
        entries = entries.filter(pk__gt=get_object_or_404(entries, key=tidy(after)).pk)
    found = list(islice(read(session.campaign, entries, ONLOOKER), ENTRIES_A_PAGE + 1))
    return found[:ENTRIES_A_PAGE], found[-2].entry.key if len(found) > ENTRIES_A_PAGE else ""
