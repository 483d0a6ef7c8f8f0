"""docs/limits.md lists these."""

WATCHERS = 50
"""Sockets on one campaign's link, in one worker."""

REQUESTS_A_MINUTE = WATCHERS * 40
"""On one link. A page with no socket makes 30."""

WAITING_REQUESTS = 200
SHARE_OF_A_PROCESSOR = 0.15
"""For each of a worker's two threads that serve watchers: one for pages, and one for sockets."""
