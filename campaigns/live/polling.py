"""The same frames for a page that has no socket, and so must ask for them.

The page keeps its own place: its last entry, and the hashes of the panels that it shows. It is
never given the campaign's revision, which a secret change moves too.
"""

from django.core.cache import cache

from campaigns.live.frames import Frame, Place, advance
from campaigns.models import Campaign
from web.fingerprints import fingerprint


def everything_new(campaign: Campaign, place: Place, panel_hashes: tuple[str, ...]) -> Frame:
    if len(panel_hashes) == len(place.panels):
        place = place._replace(panel_hashes=panel_hashes)
        # If they were right at the revision that still stands, no panel need be drawn.
        place = place._replace(revision=cache.get(_key(campaign, place)))
    texts = []
    while True:
        [frame] = advance(campaign.pk, [place], campaign.watched_at)
        texts.append(frame.text)
        place = frame.place
        if not frame.more:
            break
    if place.drawings:
        place = place._replace(
            panel_hashes=tuple(fingerprint(each.html) for each in place.drawings)
        )
    cache.set(_key(campaign, place), place.revision)
    return frame._replace(place=place, text="".join(texts))


def _key(campaign: Campaign, place: Place) -> str:
    names = [panel.name for panel in place.panels]
    return f"panels:{campaign.key}:{fingerprint(place.viewer, names, place.panel_hashes)}"
