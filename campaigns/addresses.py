"""The address that goes into a link for someone else."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.module_loading import import_string

from campaigns.models import Campaign


def full_url(request: HttpRequest, path: str) -> str:
    if shared_url := import_string(settings.SHARED_URL_FUNCTION)():
        return f"{shared_url}{path}"
    return request.build_absolute_uri(path)


def invitation_url(request: HttpRequest, campaign: Campaign) -> str:
    if campaign.invitation is None:
        return ""
    return full_url(request, reverse("join", args=[campaign.invitation]))
