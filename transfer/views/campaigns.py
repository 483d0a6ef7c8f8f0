"""A short campaign moves within the request. A long one gets a page that shows how far it is."""

import tempfile
from typing import IO

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns import access, throttle
from campaigns.browser import Browser
from campaigns.keys import digest, new_token
from campaigns.models import Entrance, Seat
from campaigns.replies import show
from transfer import background, exporting, importing, limits
from transfer.forms import CampaignUploadForm
from transfer.jobs import Job
from web.downloads import download
from web.refusals import NotAllowed
from web.replies import go_to, is_htmx, page_with_form

PROGRESS = "transfer/progress.html"


@access.gm
@require_safe
def export_campaign(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    if background.is_long(seat.campaign):
        background.start_export(seat.campaign)
        return go_to(request, "export-progress", seat.campaign.key)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    exporting.export_campaign(seat.campaign_id, file)
    file.seek(0)
    return download(file, seat.campaign.name, "campaign.json")


@access.gm
@require_safe
def export_progress(request: HttpRequest, seat: Seat) -> HttpResponse:
    status = background.export_job(seat.campaign).status()
    if status is None:
        return go_to(request, "settings", seat.campaign.key)
    if not is_htmx(request):
        return show(request, seat, "transfer/exporting.html", status=status)
    if status.state == "working":
        return show(request, seat, PROGRESS, status=status)
    return go_to(request, "export-progress", seat.campaign.key)


@access.gm
@require_safe
def download_export(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    job = background.export_job(seat.campaign)
    status = job.status()
    if status is None or status.state != "done":
        return go_to(request, "export-progress", seat.campaign.key)
    return download(job.file.open("rb"), seat.campaign.name, "campaign.json")


@access.anyone
@page_with_form
def import_campaign(request: HttpRequest) -> HttpResponse:
    browser = Browser.of(request)
    if not browser.may_make_campaigns:
        raise NotAllowed("Only the host can import a campaign here. Open a host link first.")
    if request.method != "POST":
        return render(request, "transfer/import.html", {"form": CampaignUploadForm()})
    upload = CampaignUploadForm(request.POST, request.FILES).valid()["file"]
    if not browser.is_host:
        throttle.count_new_campaign(request)
    # There is no seat yet to hold the form's receipt.
    token = request.POST.get("token") or new_token()
    sending = digest(f"{browser.mark} {token} {upload.size}")
    if upload.size <= limits.QUICK_BYTES:
        return _take_seat(request, _import_once(browser, sending, upload))
    request.session["import"] = background.start_import(upload, sending).folder.name
    return go_to(request, "import-progress")


@access.anyone
@require_safe
def import_progress(request: HttpRequest) -> HttpResponse:
    """Only the browser that sent the file has its job's name, and so gets the GM's seat."""
    job = Job.named(request.session.get("import", "none"))
    status = job.status()
    if status and status.state == "working":
        template = PROGRESS if is_htmx(request) else "transfer/importing.html"
        return render(request, template, {"status": status})
    if is_htmx(request):
        return go_to(request, "import-progress")
    request.session.pop("import", None)
    job.discard()
    if status is None:
        return go_to(request, "home")
    if status.state == "done":
        return _take_seat(request, get_object_or_404(Seat, key=status.outcome))
    context = {"form": CampaignUploadForm(), "failure": status.outcome}
    return render(request, "transfer/import.html", context)


def _import_once(browser: Browser, sending: str, upload: IO[bytes]) -> Seat:
    if earlier := Entrance.objects.filter(browser=browser.mark, form=sending).first():
        return earlier.seat
    seat = importing.import_campaign(upload)
    Entrance.objects.get_or_create(browser=browser.mark, form=sending, defaults={"seat": seat})
    return seat


def _take_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    Browser.of(request).sit(seat)
    messages.success(
        request, "Imported. Send the invitation: players tap their names to get their seats."
    )
    return go_to(request, "members", seat.campaign.key)
