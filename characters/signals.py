"""How events here reach the apps above, which this one may not import. All are in a transaction."""

from django.dispatch import Signal

character_changed = Signal()
"""With `character` and `why`: removed, taken off stage, or taken from its player.

With `keeps_calls`, the rolls that the GM has called for stay open.
"""

character_left = Signal()
"""With `character`, once it has been removed or taken off stage, so that `turns` moves on."""

npcs_joined = Signal()
"""With `npcs`, just added to the stage or the wings, so that `scenes` casts them."""

npc_dismissed = Signal()
"""With `character`, whom the GM has sent away from the wings, so that `scenes` drops it."""

skill_changing = Signal()
"""With `skill` and `why`, before it is changed or removed."""

pool_falling = Signal()
"""With `character` and `to`, before the GM takes SD that are held, so that a system frees them.

`seen_to` is what the other players will see of the pool.
"""

character_claimed = Signal()
"""With `character`, which nobody played and somebody now does."""

score_kept = Signal()
"""With `character`, once a missing score is on its sheet, so that a system rolls what waited."""
