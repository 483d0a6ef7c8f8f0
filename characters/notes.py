"""What is written about a character, and who may read it. Whoever reads a note may change it."""

from campaigns.models import Viewer
from characters.models import Character


def notes_for(character: Character, viewer: Viewer) -> dict[str, str]:
    """By field."""
    may_read = {
        "gm_note": viewer.is_gm,
        "player_note": character.is_run_by(viewer) and not character.is_npc,
    }
    return {name: getattr(character, name) for name, may in may_read.items() if may}
