"""Every form that acts, on the worst link: it acts once, and every answer is seen."""

from contextlib import closing

import pytest

from tests.browser.every_form.forms import ANY_TAP, ASK_FIRST, FORMS, FRESH_PAGE, NOT_FORMS, RETRY
from tests.browser.every_form.stage import Stage, everything_kept
from tests.browser.every_form.tab import until
from tests.browser.every_form.tunnel import Tunnel
from tests.browser.people import Venue
from tests.secrets.routes import ROUTES
from tests.serving import serving


def test_every_url_that_takes_a_post_is_listed():
    """`tests/secrets` holds ROUTES to the URLconf, and tries a POST to each."""
    assert {name for name, route in ROUTES.items() if route.post} == {*FORMS, *NOT_FORMS}


@pytest.fixture(scope="module")
def stage(chromium, django_db_setup, django_db_blocker):
    tunnel = Tunnel()
    with (
        django_db_blocker.unblock(),
        serving(tunnel) as server,
        closing(Venue(chromium, server)) as venue,
    ):
        yield Stage(venue, tunnel)


@pytest.fixture
def tabs(stage, name, transactional_db, mid_play, dice, monkeypatch):
    dice.always(4)
    yield stage.set_for(mid_play.restore(), name, FORMS[name], monkeypatch)
    assert stage.clear() == []


def acts(tunnel):
    """Lets the next POST reach the server. Returns it, and what it changed there."""
    post, before = tunnel.next_post(), everything_kept()
    post.reach_the_server()
    return post, sorted(everything_kept() ^ before)


def is_seen(tab, post):
    """Gives the page its answer. Returns whether the tab is still on the same page."""
    if "HX-Redirect" in post.headers:
        with tab.page.expect_navigation(url=f"**{post.headers['HX-Redirect']}"):
            post.answer()
        return False
    post.answer()
    assert post.status < 500
    if post.status == 404:
        tab.shows("no longer")
    elif post.status >= 400:
        tab.shows(post.text)
    elif "already-done" in post.headers.get("HX-Trigger", ""):
        tab.shows("had already gone through")
    else:
        until(lambda: tab.text() != tab.text_when_tapped)
    until(lambda: not tab.has("[aria-busy=true]"))
    return True


@pytest.mark.parametrize("name", FORMS)
def test_a_form_acts_once_and_every_answer_is_seen(stage, tabs, name):
    (tab, stale), tunnel, clock = tabs, stage.tunnel, stage.context.clock
    repeats = FORMS[name].repeats
    tab.open()
    stale.open()
    tunnel.carries_news = False
    clock.run_for(600)

    # A double tap while the link lags, and then the reply is lost.
    tab.tap()
    tab.tap_again_220_ms_later()
    post, changes = acts(tunnel)
    assert post.status < 300, post.text
    assert changes or "Set-Cookie" in post.headers
    post.lose_the_reply()
    tab.shows("did not answer")
    tab.finds_itself("offline")

    # The retry is a double tap too, whose first half is answered at once.
    clock.run_for(600)
    tab.tap()
    post, changes = acts(tunnel)
    assert bool(changes) == (repeats >= RETRY), changes
    has_stayed = is_seen(tab, post)
    if has_stayed:
        tab.tap_again_220_ms_later()

    # The second tab knows none of this, and the news closes its card while its own tap is away.
    stale.tap()
    post, changes = acts(tunnel)
    assert bool(changes) == (repeats >= ANY_TAP), changes or post.text
    tunnel.carries_news = True
    clock.run_for(2000)
    stale.finds_itself("polling", "closed")
    is_seen(stale, post)

    # Back sends nothing, and leaves a form that works.
    if has_stayed:
        tab.page.goto("/healthz")
    tab.page.go_back()
    if tab.fill_in():
        clock.run_for(600)
        tab.tap()
        clock.run_for(50)  # the finger lifts
        post, changes = acts(tunnel)
        assert bool(changes) == (repeats >= FRESH_PAGE), changes or post.text
        is_seen(tab, post)
    assert tunnel.posts.empty(), "a tap was sent twice"


@pytest.mark.parametrize("name", FORMS)
def test_a_form_left_before_its_reply_is_as_new_when_opened_later(stage, tabs, name):
    (tab, newcomer), tunnel, clock = tabs, stage.tunnel, stage.context.clock
    tab.open()
    clock.run_for(600)
    if name in ASK_FIRST:
        assert tab.is_asked_and_says_no()
        clock.run_for(600)
    tab.tap()
    post, _ = acts(tunnel)
    assert post.status < 300, post.text
    tab.page.goto("/healthz")
    post.lose_the_reply()

    # The server has what was typed, so nothing of it is kept or comes back.
    tab.open_untouched()
    until(lambda: not tab.keeps_a_draft())
    newcomer.open_untouched()
    until(lambda: tab.controls() == newcomer.controls())

    # A form for a new thing makes another, and leaves the first alone.
    if name.startswith(("new-", "make-")) and (first := ROUTES[name].form.get("name")):
        tab.fill_in(name="Another")
        clock.run_for(6000)  # past when a tap would be taken for a retry
        tab.tap()
        post, _ = acts(tunnel)
        post.lose_the_reply()
        kept = " ".join(everything_kept())
        assert (post.status < 300, first in kept, "Another" in kept) == (True,) * 3, post.text
    assert tunnel.posts.empty(), "a tap was sent by itself"
