"""What is written about a character, and who may read it. Whoever reads a note may change it."""

from campaigns.models import Viewer
from characters.models import Character
from web.text import NOTE_LENGTH

KEPT_LENGTH = 4 * NOTE_LENGTH
"""The GM's note may outgrow what can be typed, as it takes in those of earlier players."""


def notes_for(character: Character, viewer: Viewer) -> dict[str, str]:
    """By field."""
    may_read = {
        "gm_note": viewer.is_gm,
        "player_note": character.is_run_by(viewer) and not character.is_npc,
    }
    return {name: getattr(character, name) for name, may in may_read.items() if may}
