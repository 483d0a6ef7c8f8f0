"""The same frames for a page that has no socket, and so must ask for them.

The page keeps its own bookmark: its last entry, and the hashes of the panels that it shows. It is
never given the campaign's revision, which a secret change moves too.
"""

from django.core.cache import cache

from campaigns.live.frames import Bookmark, Frame, advance
from campaigns.models import Campaign
from web.fingerprints import fingerprint


def everything_new(campaign: Campaign, bookmark: Bookmark, panel_hashes: tuple[str, ...]) -> Frame:
    if len(panel_hashes) == len(bookmark.panels):
        bookmark = bookmark._replace(panel_hashes=panel_hashes)
        # If they were right at the revision that still stands, no panel need be drawn.
        bookmark = bookmark._replace(revision=cache.get(_key(campaign, bookmark)))
    texts = []
    while True:
        [frame] = advance(campaign.pk, [bookmark], campaign.watched_at)
        texts.append(frame.text)
        bookmark = frame.bookmark
        if not frame.more:
            break
    if bookmark.drawings:
        bookmark = bookmark._replace(
            panel_hashes=tuple(fingerprint(each.html) for each in bookmark.drawings)
        )
    cache.set(_key(campaign, bookmark), bookmark.revision)
    return frame._replace(bookmark=bookmark, text="".join(texts))


def _key(campaign: Campaign, bookmark: Bookmark) -> str:
    names = [panel.name for panel in bookmark.panels]
    return f"panels:{campaign.key}:{fingerprint(bookmark.viewer, names, bookmark.panel_hashes)}"
