"""How events here reach the apps above, which this one may not import."""

from django.dispatch import Signal

campaign_made = Signal()
"""Inside the transaction, with `campaign`, so that `characters` gives it its skills."""

seat_removed = Signal()
"""Inside the transaction, with `seat`, so that `characters` frees those that it played."""

campaign_changed = Signal()
"""After the commit, with `campaign_id`, to wake its room and Discord's courier."""

entry_revealed = Signal()
"""Inside the transaction, with `entry`, now public, so that `discord` posts it."""

campaign_abandoned = Signal()
"""After the commit, with `campaign`, deleted and seatless, so that `transfer` erases it."""
