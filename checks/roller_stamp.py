"""A stamp that changes when a viewer's roll forms may have. Only then does the page ask anew."""

from collections import defaultdict

from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.rows import digest_of
from characters.lookup import all_characters, all_skills
from characters.models import Character
from characters.sheet import FIELDS


def _stamp(board: Board, viewer: Viewer) -> Context:
    """A player's is made only of what they may know, or it would tell them of a secret change."""
    if viewer.is_gm:
        return {"stamp": board.campaign.revision}
    own = board.derive(_characters_by_seat)[viewer.seat_id]
    mine = [(each.sd, each.stored_counters, each.stored_moves, each.key) for each in own]
    claimable = [] if own else [each.key for each in board.derive(_characters_by_seat)[None]]
    return {"stamp": digest_of(board.derive(_what_all_forms_show), mine, claimable)}


def _characters_by_seat(board: Board) -> dict[int | None, list[Character]]:
    found = defaultdict(list)
    for character in board.read(all_characters):
        if not character.is_npc:
            found[character.seat_id].append(character)
    return found


def _what_all_forms_show(board: Board) -> str:
    """Anyone on stage may be a target, whose sheet and conditions sway the odds."""
    targets = [
        (each.key, each.name, each.is_down, each.stored_conditions, _open_sheet(each))
        for each in board.read(all_characters)
        if each.on_stage
    ]
    return digest_of(board.setting, board.read(all_skills), targets)


def _open_sheet(character: Character) -> list[object]:
    return [] if character.is_guarded else [getattr(character, name) for name in FIELDS]


STAMP = Panel("roller-stamp", "characters/panels/sheets.html", _stamp)
