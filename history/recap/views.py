from io import BytesIO
from itertools import islice

from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.feed import PAGE_SIZE, Articles
from campaigns.models import ONLOOKER, Seat
from campaigns.replies import show
from history.forms import SessionNameForm, ZoneForm
from history.reading import read
from history.recap import actions
from history.recap.markdown import markdown_of
from history.recap.sessions import all_sessions, find_session, sessions_to_list
from history.recap.story import Fold, Story
from web.downloads import download
from web.replies import go_to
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
    entries = session.entries.narrowed_for(ONLOOKER)
    if after := request.GET.get("after"):
        entries = entries.filter(pk__gt=get_object_or_404(entries, key=tidy(after)).pk)
    found = list(islice(read(campaign, entries, ONLOOKER), ENTRIES_A_PAGE + 1))
    story, articles = Story(session), Articles(campaign)
    passages = [
        {"fold": told} if isinstance(told, Fold) else {"card": articles.draw(told.entry, ONLOOKER)}
        for told in story.tell(found[:ENTRIES_A_PAGE])
    ]
    return show(
        request,
        seat,
        "history/session.html",
        session=session,
        passages=passages,
        totals=story.totals,
        continues=bool(after),
        read_on=found[-2].entry.key if len(found) > ENTRIES_A_PAGE else "",
        previous=every[session.number - 2] if session.number > 1 else None,
        following=every[session.number] if session.number < len(every) else None,
        name_form=SessionNameForm(initial={"name": session.name}),
        zone_form=ZoneForm(),
    )


@access.member
@require_safe
def session_markdown(request: HttpRequest, seat: Seat, key: str) -> FileResponse:
    session = find_session(seat.campaign, key)
    text = markdown_of(session, ZoneForm(request.GET).valid()["tz"])
    return download(BytesIO(text.encode()), f"{seat.campaign} {session}", "md")


@access.gm
@require_POST
def name_session(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    actions.name_session(seat, key, SessionNameForm(request.POST).valid()["name"])
    return go_to(request, "session", seat.campaign.key, key)
