"""How events here reach the apps above, which this one may not import."""

from django.dispatch import Signal

campaign_made = Signal()
"""Inside the transaction, with `campaign`."""

seat_removed = Signal()
"""Inside the transaction, with `seat`."""

campaign_changed = Signal()
"""After the commit, with `campaign_id`."""

entry_revealed = Signal()
"""Inside the transaction, with `entry`, which has just become public."""

campaign_abandoned = Signal()
"""After the commit, with `campaign`: it was deleted and has no seats left, but its rows remain."""
