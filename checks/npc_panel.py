"""The NPCs, as each viewer may see them. The GM's rows have buttons that roll."""

from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.rows import Rows
from characters.facts import facts_of
from characters.lookup import all_characters, cast_by_key
from characters.models import Character
from characters.systems import rules_of
from checks.moves.shown import shown_moves


def _npcs(board: Board, viewer: Viewer) -> Context:
    npcs = [each for each in board.read(all_characters) if each.is_npc]
    if viewer.is_gm:
        npcs.sort(key=lambda npc: not npc.on_stage)
        rows = {npc.row_id: _gm_row(board, npc) for npc in npcs}
    else:
        rows = {npc.row_id: _public_row(board, npc) for npc in npcs if npc.on_stage}
    return {"is_gm": viewer.is_gm, "npcs": Rows("npcs", rows)}


def _public_row(board: Board, npc: Character) -> str:
    return board.row("characters/panels/npc_row.html", npc=facts_of(npc), is_gm=False)


def _gm_row(board: Board, npc: Character) -> str:
    return board.row("checks/npc_row.html", npc=facts_of(npc), **for_gm(board, npc))


def for_gm(board: Board, npc: Character) -> Context:
    """What only the GM sees of an NPC, and what the GM can roll for it with one tap."""
    last = npc.habits.get("attempt", {})
    aimed_at = last.get("stranger", "")
    if key := last.get("target"):
        aimed_at = str(board.derive(cast_by_key).get(key, "someone who left"))
    return {
        "scores": rules_of(board.campaign).known_scores(npc),
        "gm_note": npc.gm_note,
        "moves": shown_moves(board, npc) if npc.on_stage else [],
        "can_roll_again": bool(last) and not last.get("move"),
        "aimed_at": aimed_at,
    }


NPCS = Panel("npcs", "characters/panels/npcs.html", _npcs, is_personal=False)
