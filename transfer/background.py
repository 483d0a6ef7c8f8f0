"""What is too long to do within a request: how each is started, and what its process does."""

from pathlib import Path
from typing import IO, Any

from django.core.files.storage import FileSystemStorage
from django.db.models import Sum

from campaigns.models import Campaign
from transfer import clearing, limits
from transfer.child import run_apart
from transfer.exporting import export_campaign
from transfer.importing import import_campaign
from transfer.jobs import Job, JobStatus


def is_long(campaign: Campaign) -> bool:
    pictures = campaign.pictures.aggregate(bytes=Sum("size", default=0))["bytes"]
    is_heavy: bool = pictures > limits.QUICK_PICTURE_BYTES
    return is_heavy or campaign.entries.all()[limits.QUICK_ENTRIES :].exists()


def export_job(campaign: Campaign) -> Job:
    return Job.named(f"export-{campaign.key}")


def start_export(campaign: Campaign) -> None:
    job = export_job(campaign)
    if job.begin():
        with job.discarding_on_failure():
            run_apart(run_export, job.folder, campaign.pk)


def run_export(folder: Path, campaign_id: int) -> None:
    job = Job(folder)
    with job.noting_failure():
        with job.file.open("wb") as file:
            export_campaign(campaign_id, file, job.report)
        job.note(JobStatus("done"))


def start_import(upload: IO[bytes], sending: str) -> Job:
    """The same `sending` again, after a lost reply, gets the job that it began."""
    job = Job.named(f"import-{sending}")
    status = job.status()
    if (status and status.state == "done") or not job.begin():
        return job
    with job.discarding_on_failure():
        # This moves an upload that is already on disk, rather than copy it.
        FileSystemStorage(job.folder, file_permissions_mode=0o600).save(job.file.name, upload)
        run_apart(run_import, job.folder)
    return job


def run_import(folder: Path) -> None:
    job = Job(folder)
    try:
        with job.noting_failure(), job.file.open("rb") as file:
            job.note(JobStatus("done", outcome=import_campaign(file, job.report).key))
    finally:
        job.file.unlink(missing_ok=True)
    clearing.sweep()  # this may be the second try, after a crash


def clear_away(campaign: Campaign, **_: Any) -> None:
    """After a GM has deleted it."""
    export_job(campaign).discard()
    if is_long(campaign):
        run_apart(clearing.clear, campaign.pk)
    else:
        clearing.clear(campaign.pk)
