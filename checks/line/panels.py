from campaigns.member_panels import seats_by_id
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from characters.lookup import all_characters, played_by

OWN_NAME = "self"  # line.js knows it


def _voices(board: Board, viewer: Viewer) -> Context:
    """Whom the line can speak as. The first is whoever it speaks as anyway."""
    name = str(board.derive(seats_by_id).get(viewer.seat_id, ""))
    if viewer.is_gm:
        npcs = [(c.key, c.name) for c in board.read(all_characters) if c.is_npc and c.on_stage]
        return {"voices": [("", name), *npcs]}
    has_character = bool(played_by(board, viewer.seat_id))
    return {"voices": [("", ""), (OWN_NAME, name)] if has_character else [("", name)]}


VOICES = Panel("voices", "checks/panels/voices.html", _voices)
