"""What is rate limited, and against whom it counts."""

from django.http import HttpRequest

from campaigns import limits
from campaigns.models import Seat
from web import rates


def count_action(seat: Seat) -> None:
    rates.count(f"actions:{seat.key}", limits.ACTIONS_A_MINUTE, "actions from this seat")


def count_dead_link(request: HttpRequest) -> None:
    """Only misses count and only misses are refused, so a guesser locks no neighbour out."""
    rates.count(
        f"dead-links:{request.META.get('REMOTE_ADDR')}",
        limits.DEAD_LINKS_A_MINUTE,
        "links that do not work, tried from your network",
    )


def count_new_campaign(request: HttpRequest) -> None:
    rates.count(
        f"campaigns:{request.META.get('REMOTE_ADDR')}",
        limits.NEW_CAMPAIGNS_A_MINUTE,
        "new campaigns from your network",
    )
