from campaigns.models.campaign import Campaign, Home, Keyed, Travelling
from campaigns.models.entry import ONLOOKER, Audience, Entry, Facts
from campaigns.models.link import Entrance, HostSignOut, Knock, Link
from campaigns.models.seat import Presence, Receipt, Seat, Viewer

__all__ = [
    "ONLOOKER",
    "Audience",
    "Campaign",
    "Entrance",
    "Entry",
    "Facts",
    "Home",
    "HostSignOut",
    "Keyed",
    "Knock",
    "Link",
    "Presence",
    "Receipt",
    "Seat",
    "Travelling",
    "Viewer",
]
