"""The party and the NPCs, as each viewer may see them."""

from collections import defaultdict
from hashlib import blake2b

import msgspec
from django.forms import model_to_dict

from campaigns.live.presence import online_seat_ids
from campaigns.member_panels import seats_at_table
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.rows import PanelRow, PanelRows, digest_of
from characters.lookup import all_characters, all_skills, whole_cast
from characters.models import Character
from characters.notes import notes_for
from characters.sheet import Sheet
from characters.systems import rules_of

NPC_ROW = "characters/panels/npc_row.html"


def _party(board: Board, viewer: Viewer) -> Context:
    rows = board.derive(_gm_party_rows if viewer.is_gm else _public_party_rows)
    # With nothing to edit on their rows, all players share one drawing.
    if not viewer.is_gm and (own := board.derive(_vitals_by_seat).get(viewer.seat_id)):
        rows = PanelRows(
            _party_row(board, own[row.key], is_own=True) if row.key in own else row for row in rows
        )
    return {"is_gm": viewer.is_gm, "party": rows, **board.derive(_others_at_table)}


def _vitals_by_seat(board: Board) -> dict[int | None, dict[str, Character]]:
    found: dict[int | None, dict[str, Character]] = defaultdict(dict)
    for character in board.derive(_party_members):
        if character.has_vitals:
            found[character.seat_id][character.key] = character
    return found


def _public_party_rows(board: Board) -> PanelRows:
    return PanelRows(_party_row(board, character) for character in board.derive(_party_members))


def _gm_party_rows(board: Board) -> PanelRows:
    passives, skills = rules_of(board.campaign).passive_scores, board.read(all_skills)
    return PanelRows(
        _party_row(board, character, is_gm=True, passives=passives(character, skills))
        for character in board.derive(_party_members)
    )


def _party_row(board: Board, character: Character, is_gm: bool = False, **more: object) -> PanelRow:
    return PanelRow(
        character.key,
        "characters/panels/party_row.html",
        character=character,
        seat=character.seat,
        is_online=character.seat_id in board.read(online_seat_ids),
        is_gm=is_gm,
        **more,
    )


def _party_members(board: Board) -> list[Character]:
    """Each with its seat, from those that the board has read anyway."""
    seats = {seat.pk: seat for seat in board.read(seats_at_table)}
    party = [character for character in board.read(all_characters) if not character.is_npc]
    for character in party:
        if character.seat_id in seats:
            character.seat = seats[character.seat_id]
    return party


def _others_at_table(board: Board) -> Context:
    playing = {character.seat_id for character in board.derive(_party_members)}
    return {
        "onlookers": [seat for seat in board.read(seats_at_table) if seat.pk not in playing],
        "online": board.read(online_seat_ids),
    }


def _npcs(board: Board, viewer: Viewer) -> Context:
    rows = board.derive(_gm_npc_rows if viewer.is_gm else _public_npc_rows)
    return {"is_gm": viewer.is_gm, "npcs": rows}


def _public_npc_rows(board: Board) -> PanelRows:
    npcs = (each for each in board.read(all_characters) if each.is_npc and each.on_stage)
    return PanelRows(PanelRow(npc.key, NPC_ROW, npc=npc, is_gm=False) for npc in npcs)


def _gm_npc_rows(board: Board) -> PanelRows:
    npcs = [each for each in board.read(all_characters) if each.is_npc]
    npcs.sort(key=lambda npc: not npc.on_stage)
    return PanelRows(
        PanelRow(npc.key, NPC_ROW, npc=npc, is_gm=True, **for_gm(board, npc)) for npc in npcs
    )


def for_gm(board: Board, npc: Character) -> Context:
    """What an NPC's row depends on beyond the NPC: its moves' buttons name their last targets."""
    cast = board.derive(_as_targets)
    aimed_at = [key for move in npc.stored_moves for key in move.get("targets", ())]
    return {
        "scores": rules_of(board.campaign).known_scores(npc),
        "targets": [cast.get(key) for key in (npc.habits.get("target"), *aimed_at)],
        "skills": board.derive(_skills_digest),
    }


def _as_targets(board: Board) -> dict[str, object]:
    return {c.key: (c.name, c.on_stage, c.scores) for c in board.read(all_characters)}


def _skills_digest(board: Board) -> str:
    return digest_of(board.read(all_skills))


def _cast(board: Board, viewer: Viewer) -> Context:
    return {"party": board.derive(_party_members), "viewer": viewer}


def _sheets(board: Board, viewer: Viewer) -> Context:
    """A stamp that changes with any sheet that this viewer may read. Its page then asks anew."""
    skills = board.read(all_skills)
    everyone = board.read(whole_cast if viewer.is_gm else all_characters)
    members = {seat.pk: seat.name for seat in board.read(seats_at_table)}
    sheets = [
        (
            vars(Sheet.of(character))
            | {"training": [character.training.get(s.key) for s in skills]},
            character.sd,
            character.is_run_by(viewer) and character.stored_moves,
            character.stored_counters,
            character.stored_conditions,
            members.get(character.seat_id or 0),
            notes_for(character, viewer),
        )
        for character in everyone
        if viewer.is_gm or not character.is_guarded
    ]
    terms = [model_to_dict(skill, exclude=["id", "campaign"]) for skill in skills]
    state = msgspec.json.encode(
        [sheets, terms, [*members.values()], board.campaign.house], order="sorted"
    )
    return {"stamp": blake2b(state, digest_size=6).hexdigest()}


PARTY = Panel("party", "characters/panels/party.html", _party)
NPCS = Panel("npcs", "characters/panels/npcs.html", _npcs)
SHEETS = Panel("sheets", "characters/panels/sheets.html", _sheets)
CAST = Panel("cast", "characters/panels/cast.html", _cast)
