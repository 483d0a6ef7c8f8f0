"""What a request may take, decided from its URL before its body is read."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from campaigns.browser import Browser
from cast import limits as rosters
from pictures import limits as pictures
from transfer.limits import ADVENTURE_BYTES, CAMPAIGN_BYTES, spell_size

BODY_BYTES = 1_000_000
AROUND_A_FILE_BYTES = 64 * 1024

UPLOAD_BYTES = {
    "read-roster": rosters.OWN_BYTES,
    "upload-picture": pictures.FILE_BYTES,
    "preview-adventure": ADVENTURE_BYTES,
    "bring-adventure": ADVENTURE_BYTES,
}
LONG_VIEWS = frozenset(
    {
        *("history", "history-csv", "history-markdown", "fairness"),
        *("sessions", "session", "session-markdown", "in-place", "post-recap", "home-copy"),
        *("export-campaign", "import-campaign", "delete-campaign"),
        *("read-roster", "preview-roster", "save-roster"),
        *("download-adventure", "preview-adventure", "bring-adventure"),
        "upload-picture",
    }
)
"""Their work grows with a campaign or a file. They have threads of their own, so no roll waits."""


@dataclass(frozen=True)
class Allowance:
    is_long: bool = False
    body_bytes: int = BODY_BYTES
    campaign: str = ""
    is_watcher: bool = False

    @property
    def too_large(self) -> str:
        return f"That is too large to send: the limit here is {spell_size(self.body_bytes)}."


def allowance(request: HttpRequest) -> Allowance:
    try:
        match = request.resolver_match = resolve(request.path_info)
    except Resolver404:
        return Allowance()
    if match.route.startswith("watch/"):
        return Allowance(is_watcher=True)
    # Asked before the view can, so that a stranger cannot fill the disk with uploads.
    # This runs on the event loop, so only the view asks the database if a host was signed out.
    if match.url_name == "import-campaign" and (
        settings.OPEN_TO_ALL or Browser.from_cookies(request.COOKIES).was_made_host
    ):
        return Allowance(is_long=True, body_bytes=CAMPAIGN_BYTES + AROUND_A_FILE_BYTES)
    most = BODY_BYTES
    if match.url_name in UPLOAD_BYTES and Browser.from_cookies(request.COOKIES).was_given_a_seat:
        most = UPLOAD_BYTES[match.url_name] + AROUND_A_FILE_BYTES
    return Allowance(match.url_name in LONG_VIEWS, most, match.kwargs.get("campaign", ""))
