"""A stamp that changes when a viewer's roll forms may have. Only then does the page ask anew."""

from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from characters.lookup import all_characters, all_skills, played_by
from characters.models import Character
from characters.sheet import FIELDS
from web.fingerprints import fingerprint


def _stamp(board: Board, viewer: Viewer) -> Context:
    """A player's is made only of what they may know, or it would tell them of a secret change.

    It leaves out how full a pool or a counter is: the page copies those from the party's rows.
    """
    if viewer.is_gm:
        return {"stamp": board.campaign.revision}
    own = played_by(board, viewer.seat_id)
    mine = [(each.key, bool(each.stored_counters), each.stored_moves) for each in own]
    claimable = [] if own else [each.key for each in played_by(board, None)]
    return {"stamp": fingerprint(board.derive(_what_all_forms_show), mine, claimable)}


def _what_all_forms_show(board: Board) -> str:
    """Anyone on stage may be a target, whose sheet and conditions sway the odds."""
    targets = [
        (each.key, each.name, each.is_down, each.stored_conditions, _open_sheet(each))
        for each in board.read(all_characters)
        if each.on_stage
    ]
    campaign = board.campaign
    setting = campaign.house_rules, campaign.stressed, campaign.archived
    return fingerprint(setting, board.read(all_skills), targets)


def _open_sheet(character: Character) -> list[object]:
    return [] if character.is_guarded else [getattr(character, name) for name in FIELDS]


STAMP = Panel("roller-stamp", "campaigns/panels/stamp.html", _stamp)
