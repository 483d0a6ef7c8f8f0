"""The party and the NPCs, as each viewer may see them."""

from campaigns.member_panels import presence_of, seats_at_table, seats_by_id
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.rows import Rows
from characters.facts import facts_on
from characters.lookup import all_characters, all_skills, played_by, whole_cast
from characters.models import Character
from characters.notes import notes_for
from characters.sheet import Sheet
from characters.systems import rules_of
from web.fingerprints import fingerprint

PARTY_ROW = "characters/panels/party_row.html"


def _party(board: Board, viewer: Viewer) -> Context:
    if viewer.is_gm:
        return {
            "is_gm": True,
            "party": board.derive(_gm_party),
            **_others_at_table(board, for_gm=True),
        }
    rows = board.derive(_public_party)
    # With nothing to edit or to hide on their rows, all players share one drawing.
    if own := [c for c in played_by(board, viewer.seat_id) if c.has_vitals or c.sd_unseen]:
        rows = rows.replacing({each.row_id: _party_row(board, each, is_own=True) for each in own})
    return {"is_gm": False, "party": rows, **board.derive(_others_at_table)}


def _public_party(board: Board) -> Rows:
    return Rows("party", {each.row_id: _party_row(board, each) for each in _party_members(board)})


def _gm_party(board: Board) -> Rows:
    passives, skills = rules_of(board.campaign).passive_scores, board.read(all_skills)
    rows = {
        each.row_id: _party_row(board, each, is_gm=True, passives=passives(each, skills))
        for each in _party_members(board)
    }
    return Rows("party", rows)


def _party_row(board: Board, character: Character, is_gm: bool = False, **more: object) -> str:
    seat = board.derive(seats_by_id).get(character.seat_id)
    presence = seat and presence_of(board, seat.pk, for_gm=is_gm)
    player = seat and {"key": seat.key, "name": seat.name, "presence": presence}
    facts = facts_on(board, character, knows_pool=is_gm or "is_own" in more)
    return board.row(PARTY_ROW, character=facts, player=player, is_gm=is_gm, **more)


def _party_members(board: Board) -> list[Character]:
    return [character for character in board.read(all_characters) if not character.is_npc]


def _others_at_table(board: Board, for_gm: bool = False) -> Context:
    others = [seat for seat in board.read(seats_at_table) if not played_by(board, seat.pk)]
    return {"onlookers": [(s.name, presence_of(board, s.pk, for_gm=for_gm)) for s in others]}


def _cast(board: Board, viewer: Viewer) -> Context:
    seats = board.derive(seats_by_id)
    party = [(each, seats.get(each.seat_id)) for each in _party_members(board)]
    return {"party": party, "viewer": viewer}


def _sheets(board: Board, viewer: Viewer) -> Context:
    """A stamp that changes with any sheet that this viewer may read. Its page then asks anew."""
    skills = board.read(all_skills)
    everyone = board.read(whole_cast if viewer.is_gm else all_characters)
    members = {seat.pk: seat.name for seat in board.read(seats_at_table)}
    sheets = [
        (
            vars(Sheet.of(character)),
            character.picture,
            character.is_run_by(viewer) and (character.is_unfinished, character.level_is_news),
            character.sd_for(viewer),
            character.is_run_by(viewer) and character.stored_moves,
            character.stored_counters,
            character.stored_conditions,
            members.get(character.seat_id or 0),
            notes_for(character, viewer),
        )
        for character in everyone
        if viewer.is_gm or not character.is_guarded
    ]
    table = board.campaign.house, board.campaign.welcome, [*members.values()]
    return {"stamp": fingerprint(sheets, skills, table)}


PARTY = Panel("party", "characters/panels/party.html", _party)
SHEETS = Panel("sheets", "campaigns/panels/stamp.html", _sheets)
CAST = Panel("cast", "characters/panels/cast.html", _cast)
