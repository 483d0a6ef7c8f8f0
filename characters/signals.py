"""Sent inside the transaction, so that the apps above can close what was waiting."""

from django.dispatch import Signal

character_changed = Signal()
"""With `character` and `why`: removed, taken off stage, or taken from its player.

With `keeps_calls`, the rolls that the GM has called for stay open.
"""

character_left = Signal()
"""With `character`, once it has been removed or taken off stage."""

npc_duplicated = Signal()
"""With `character`, the new copy, and its `original`."""

skill_changing = Signal()
"""With `skill` and `why`, before it is changed or removed."""

pool_falling = Signal()
"""With `character` and `to`, before the GM takes SD: no more than that may stay held."""

character_claimed = Signal()
"""With `character`, which nobody played and somebody now does."""

score_kept = Signal()
"""With `character`, once a score that the GM was asked for is on its sheet."""
