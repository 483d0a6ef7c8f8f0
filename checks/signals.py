"""Sent inside the transaction."""

from django.dispatch import Signal

roll_voided = Signal()
"""With `entry`, so that its tally comes back. `calls` imports the sender, hence a signal."""

npc_struck = Signal()
"""With `character`, the `entry` of its roll that has an effect, and the keys of its `targets`."""
