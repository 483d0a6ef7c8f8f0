import gzip
import select
import threading

import pytest
from django.urls import get_resolver

from campaigns.actions.founding import make_campaign
from campaigns.actions.links import make_link
from history import views
from hosting import pages, traffic
from tests.wire import Visitor
from transfer.limits import CAMPAIGN_BYTES


def announce(browser, path, size):
    """States a body's size, and waits for the answer without sending any of it."""
    return browser.finish(browser.begin("POST", path, headers={"Content-Length": str(size)}))


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    reply = announce(Visitor(server.port), "/new/", traffic.BODY_BYTES + 1)
    assert reply.status == 413
    assert "the limit here is 1 MB" in reply.text


def test_a_body_that_states_no_size_meets_the_same_limit(server):
    browser = Visitor(server.port)
    chunks = iter([b"x" * traffic.BODY_BYTES, b"x"])
    reply = browser.finish(browser.begin("POST", "/new/", chunks, {"HX-Request": "true"}))
    assert reply.status == 413
    assert reply.body.strip().startswith(b'<p class="error"')


def test_a_form_that_states_no_size_is_read_whole(server):
    host = Visitor(server.port).open_link(make_link(None))
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    chunks = iter([b"name=Salt", b"marsh&system=d20"])
    room = host.finish(host.begin("POST", "/new/", chunks, form)).headers["Location"]
    assert "Saltmarsh" in host.get(room).text


def test_only_someone_who_may_import_may_send_a_large_file(server):
    host = Visitor(server.port).open_link(make_link(None))
    assert "limit here is 400 MB" in announce(host, "/import/", 2 * CAMPAIGN_BYTES).text
    assert "limit here is 1 MB" in announce(Visitor(server.port), "/import/", CAMPAIGN_BYTES).text


def test_an_upload_that_stalls_is_given_up(server, monkeypatch):
    monkeypatch.setattr(pages, "STALL_SECONDS", 0.05)
    assert announce(Visitor(server.port), "/new/", 10).status == 408


def test_a_file_arrives_whole_when_compressed_and_head_has_no_body(server, settings):
    browser, path = Visitor(server.port), f"{settings.STATIC_URL}css/base.css"
    packed = browser.get(path, {"Accept-Encoding": "gzip"}).body
    assert gzip.decompress(packed) == (settings.ASSETS / "static/css/base.css").read_bytes()
    head = browser.finish(browser.begin("HEAD", path))
    assert (head.status, head.body) == (200, b"")


@pytest.mark.parametrize("name", sorted(traffic.LONG_VIEWS))
def test_each_long_view_exists(name):
    assert name in get_resolver().reverse_dict


@pytest.fixture
def slow_history(monkeypatch):
    """In a campaign named Slow, History goes on until the test lets it end."""
    begun, may_end, show = threading.Semaphore(0), threading.Event(), views.show

    def slowly(request, seat, *args, **kwargs):
        if seat.campaign.name == "Slow":
            begun.release()
            assert may_end.wait(60)
        return show(request, seat, *args, **kwargs)

    monkeypatch.setattr(views, "show", slowly)
    yield begun, may_end
    may_end.set()


def gm_of(server, name):
    return Visitor(server.port).open_link(make_link(make_campaign(name, "d20")))


def test_long_requests_however_many_leave_threads_for_play(server, slow_history):
    begun, may_end = slow_history
    gms = [gm_of(server, "Slow") for _ in range(pages.QUICK_THREADS + pages.LONG_THREADS)]
    searches = [(gm, gm.begin("GET", f"{gm.room}history/")) for gm in gms * 2]
    assert all(begun.acquire(timeout=60) for _ in range(pages.LONG_THREADS))
    gms[0].say("still playing")
    may_end.set()
    assert {gm.finish(search).status for gm, search in searches} == {200}


def test_one_campaigns_long_requests_wait_in_a_bounded_line_of_their_own(
    server, slow_history, monkeypatch
):
    monkeypatch.setattr(pages, "MOST_IN_LINE", 3)
    begun, may_end = slow_history
    slow, other = gm_of(server, "Slow"), gm_of(server, "Next Door")
    searches = [slow.begin("GET", f"{slow.room}history/") for _ in range(4)]
    assert begun.acquire(timeout=60)
    assert select.select([search.sock for search in searches], [], [], 60)[0], "none was refused"
    assert other.get(f"{other.room}history/").status == 200
    may_end.set()
    assert sorted(slow.finish(search).status for search in searches) == [200, 200, 200, 429]
    assert slow.get(f"{slow.room}history/").status == 200


def test_one_campaigns_slow_pages_leave_threads_for_anothers(server, slow_history, monkeypatch):
    monkeypatch.setattr(traffic, "LONG_VIEWS", ())
    begun, may_end = slow_history
    slow, other = gm_of(server, "Slow"), gm_of(server, "Next Door")
    asked = [slow.begin("GET", f"{slow.room}history/") for _ in range(pages.QUICK_THREADS)]
    assert begun.acquire(timeout=60)
    assert other.get(other.room).status == 200
    assert not begun.acquire(blocking=False)
    may_end.set()
    assert {slow.finish(each).status for each in asked} == {200}


@pytest.mark.parametrize("parameters", ["a*=bogus''%41", "a*=1; a*0=2"])
def test_a_malformed_content_type_is_a_bad_request(server, parameters):
    reply = Visitor(server.port).get("/", {"Content-Type": f"text/plain; {parameters}"})
    assert reply.status == 400


def test_a_page_is_compressed_and_a_download_keeps_its_length(server):
    gm, accepts = gm_of(server, "Saltmarsh"), {"Accept-Encoding": "gzip"}
    assert gm.get(gm.room, accepts).headers["Content-Encoding"] == "gzip"
    download = gm.get(f"{gm.room}export/", accepts)
    assert b"Saltmarsh" in download.body
    assert int(download.headers["Content-Length"]) == len(download.body)
