"""The party and the NPCs, as each viewer may see them."""

from hashlib import blake2b

import msgspec
from django.forms import model_to_dict

from campaigns.live.presence import online_seat_ids
from campaigns.member_panels import seats_at_table
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from characters.lookup import all_characters, all_skills, whole_cast
from characters.models import Character
from characters.notes import notes_for
from characters.sheet import Sheet
from characters.systems import rules_of


def _party(board: Board, viewer: Viewer) -> Context:
    # With nothing to edit on their rows, all players share one drawing.
    own = {
        character.key
        for character in board.derive(_party_members)
        if character.seat_id == viewer.seat_id and character.has_vitals
    }
    return {"is_gm": viewer.is_gm, "own": own, **board.derive(_party_rows)}


def _party_members(board: Board) -> list[Character]:
    """Each with its seat, from those that the board has read anyway."""
    seats = {seat.pk: seat for seat in board.read(seats_at_table)}
    party = [character for character in board.read(all_characters) if not character.is_npc]
    for character in party:
        if character.seat_id in seats:
            character.seat = seats[character.seat_id]
    return party


def _party_rows(board: Board) -> Context:
    party = board.derive(_party_members)
    playing = {character.seat_id for character in party}
    rules, skills = rules_of(board.campaign), board.read(all_skills)
    return {
        "party": [(character, rules.passive_scores(character, skills)) for character in party],
        "onlookers": [seat for seat in board.read(seats_at_table) if seat.pk not in playing],
        "online": board.read(online_seat_ids),
    }


def _npcs(board: Board, viewer: Viewer) -> Context:
    npcs = [c for c in board.read(all_characters) if c.is_npc and (c.on_stage or viewer.is_gm)]
    npcs.sort(key=lambda npc: not npc.on_stage)
    rules = rules_of(board.campaign)
    rows = [(npc, rules.known_scores(npc) if viewer.is_gm else {}) for npc in npcs]
    return {"is_gm": viewer.is_gm, "npcs": rows}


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
