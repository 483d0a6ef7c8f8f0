"""Tells the GM when the tunnel is down, and hands them the invitation when it has moved."""

from django.urls import reverse

from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from hosting.online.sharing import sharing


def _tunnel(board: Board, viewer: Viewer) -> Context | None:
    if not viewer.is_gm:
        return None
    campaign, status = board.campaign, sharing.status
    is_owed = sharing.has_moved and campaign.pk not in sharing.campaigns_told
    has_moved = is_owed and status.state == "online" and not campaign.archived
    path = reverse("join", args=[campaign.invitation]) if has_moved and campaign.invitation else ""
    return {
        "news": sharing.news,
        "is_down": status.state == "dropped",
        "has_moved": has_moved,
        "url": path and status.url + path,
        "waiting": int(has_moved),
    }


TUNNEL = Panel("tunnel", "hosting/online/panel.html", _tunnel, asks_for_taps=True)
