"""Long imports, exports and deletes, beside tables that play on."""

import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.core.files.uploadedfile import InMemoryUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Entry
from systems.d20 import demo as d20_demo
from systems.roll_under import demo as roll_under_demo
from tests import tables
from tests.services import wait_for
from tests.serving import serving
from tests.tables import text_of
from tests.transfer.moving import (
    D20,
    as_bytes,
    downloaded,
    edited,
    export,
    host,
    imported,
    is_empty,
    lengthened,
    lost,
    send,
    sit,
    upload,
)
from transfer import background, clearing, exporting, jobs, limits
from transfer.importing import import_campaign
from transfer.jobs import Job
from transfer.models import Importing
from web.refusals import Refused

pytestmark = pytest.mark.django_db(transaction=True)

LONG = as_bytes(lengthened(D20, 600))


@pytest.fixture
def nothing_is_quick(monkeypatch):
    monkeypatch.setattr(limits, "QUICK_BYTES", 0)
    monkeypatch.setattr(limits, "QUICK_ENTRIES", 0)


def elsewhere(work):
    """On another connection, so it would wait for a lock that this one holds."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


def settled(client, url):
    """Polls as the page does, then loads what it is sent to."""
    wait_for(lambda: "HX-Redirect" in client.get(url, headers={"HX-Request": "true"}))
    return client.get(url, follow=True)


def crash(done, total):
    raise SystemExit


def test_during_an_import_others_play_and_nobody_can_reach_it():
    table, the_host, reports = tables.d20_table("Next Door"), host(), []

    def look(done, total):
        reports.append((done, total))
        elsewhere(lambda: table.player.do("send-line", text=f"at {done}"))
        draft = Importing.objects.get().campaign
        assert draft.invitation is None
        assert not draft.seats.at_table().exists()
        assert draft.name not in text_of(the_host.get("/"))
        assert the_host.post(reverse("recover-gm-seat", args=[draft.key])).status_code == 404
        clearing.sweep()

    campaign = import_campaign(BytesIO(LONG), look).campaign
    assert reports == [(200, 665), (400, 665), (600, 665), (648, 665), (665, 665)]
    assert campaign.entries.count() == 648
    assert campaign.name in text_of(the_host.get("/"))


def test_an_export_is_of_one_moment_and_holds_up_no_writer(monkeypatch):
    campaign = imported(D20)
    before, ana, ilse = export(campaign), sit(campaign, "Ana"), campaign.characters.first()
    monkeypatch.setattr(exporting, "ROWS_A_REPORT", 40)
    file = BytesIO()
    exporting.export_campaign(
        campaign.pk, file, lambda *_: elsewhere(lambda: ana.do("spend", ilse, amount=1))
    )
    assert file.getvalue() == before
    assert tables.sd(ilse) < ilse.sd


def test_an_interrupted_import_leaves_nothing():
    with pytest.raises(SystemExit):
        import_campaign(BytesIO(LONG), crash)
    assert is_empty()


def test_what_a_killed_import_left_is_swept_once_it_is_stale(monkeypatch):
    kept = imported(D20)
    before = export(kept)
    with monkeypatch.context() as killed, pytest.raises(SystemExit):  # noqa: PT012
        killed.setattr(clearing, "clear", lambda campaign_id: None)
        import_campaign(BytesIO(LONG), crash)
    assert Entry.objects.count() == 248
    Importing.objects.update(seen_at=timezone.now() - clearing.SILENCE_OF_A_DEAD_IMPORT)
    clearing.sweep()
    assert export(Campaign.objects.get()) == before


def test_an_import_that_was_swept_while_it_slept_does_not_go_on():
    def oversleep(done, total):
        Importing.objects.update(seen_at=timezone.now() - clearing.SILENCE_OF_A_DEAD_IMPORT)
        clearing.sweep()

    with pytest.raises(Refused, match="cleared away"):
        import_campaign(BytesIO(LONG), oversleep)
    assert is_empty()


def test_a_long_campaign_goes_in_out_and_away_in_other_processes(nothing_is_quick, jobs_folder):
    browser = host()
    progress = send(browser, LONG).url
    assert progress == reverse("import-progress")
    assert Client().get(progress).url == "/"
    assert "Imported." in text_of(settled(browser, progress))

    gm = tables.Person(Campaign.objects.get())
    gm.client = browser
    assert "The file is ready" in text_of(settled(browser, gm.page("export-campaign").url))
    assert lost(json.loads(LONG), json.loads(downloaded(gm.page("download-export")))) == []
    assert sit(gm.campaign, "Ana").page("download-export").status_code == 403

    gm.do("delete-campaign", confirmation=gm.campaign.name)
    assert gm.page().status_code == 404
    wait_for(is_empty)
    assert list(jobs_folder.iterdir()) == []


def test_a_long_import_that_is_sent_again_is_imported_once(nothing_is_quick, jobs_folder):
    browser = host()
    browser.get("/")  # for the cookie by which it is known again

    def send_it():
        return browser.post(reverse("import-campaign"), {"file": upload(LONG), "token": "1-2"}).url

    send_it()
    send_it()
    [job] = map(Job, jobs_folder.iterdir())
    wait_for(lambda: not job.is_working())
    assert "Imported." in text_of(settled(browser, send_it()))
    assert Campaign.objects.count() == 1


def test_a_long_import_that_fails_names_the_field(nothing_is_quick):
    browser = host()
    progress = send(browser, edited(LONG, "entries[640].chat.text", 7)).url
    assert "The field is entries[640].chat.text." in text_of(settled(browser, progress))
    assert is_empty()


def test_the_page_shows_how_far_it_is_and_notices_a_dead_process():
    table = tables.d20_table()
    job = background.export_job(table.campaign)
    assert job.begin()
    job.report(50, 200)
    assert not job.begin()
    assert "25% done" in table.gm.sees("export-progress")
    assert table.gm.page("download-export").url == table.gm.url("export-progress")
    os.utime(job.folder / "status.jsonl", (0, 0))
    assert "stopped before it was done" in table.gm.sees("export-progress")


def test_only_a_few_jobs_run_at_once(nothing_is_quick):
    for number in range(limits.JOBS_AT_ONCE):
        Job.named(f"import-{number:016}").begin()
    assert "busy" in text_of(send(host(), D20))
    assert is_empty()


def test_an_upload_that_cannot_be_stored_leaves_no_job(nothing_is_quick, jobs_folder, monkeypatch):
    def fill_the_disk(*_):
        yield b"{"
        raise OSError(errno.ENOSPC, "No space")

    monkeypatch.setattr(InMemoryUploadedFile, "chunks", fill_the_disk)
    assert send(host(), D20).status_code == 503
    assert list(jobs_folder.iterdir()) == []


@pytest.mark.parametrize("key", [d20_demo.DEMO.key, roll_under_demo.DEMO.key])
def test_the_export_of_a_demo_goes_like_any_other(jobs_folder, key):
    job = background.export_job(Campaign(key=key))
    job.begin()
    os.utime(job.folder / "status.jsonl", (0, 0))
    jobs.discard_old_jobs()
    assert not job.folder.exists()


def test_a_quiet_server_removes_an_export_once_it_is_old(monkeypatch):
    monkeypatch.setattr(jobs, "TIDY_SECONDS", 0.01)
    old, fresh = (Job.named(f"export-{number:016}") for number in range(2))
    for job in (old, fresh):
        job.begin()
        job.note(jobs.JobStatus("done"))
    with serving():
        os.utime(old.folder / "status.jsonl", (0, 0))
        wait_for(lambda: not old.folder.exists())
    assert fresh.folder.exists()
