"""Stamps that change when a viewer's roll forms, or the odds that they asked for, may have.

A player's are made only of what they may know, or they would tell of a secret change.
"""

from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from characters.facts import facts_at_hand
from characters.lookup import all_characters, all_skills, played_by
from characters.models import Character
from characters.sheet import FIELDS
from checks.moves.move import names_read
from checks.panels import audiences_of
from checks.sheet_numbers import value_of
from rules.notation import Reference
from web.fingerprints import fingerprint


def _forms(board: Board, viewer: Viewer) -> Context:
    """Not how full a pool or a counter is: the page copies those from the party's rows."""
    if viewer.is_gm:
        return {"stamp": board.campaign.revision}
    own, terms = played_by(board, viewer.seat_id), board.derive(_terms_by_key)
    mine = [
        (
            bool(each.stored_counters),
            each.stored_moves,
            each.habits,
            [terms.get(key) for key in (each.key, *each.last_targets)],
        )
        for each in own
    ]
    claimable = [] if own else [each.key for each in played_by(board, None)]
    audiences = audiences_of(board, viewer)
    return {"stamp": fingerprint(board.derive(_what_all_forms_show), mine, claimable, audiences)}


def _odds(board: Board, viewer: Viewer) -> Context:
    """A form may have been aimed at anyone on stage since it was drawn."""
    return {"stamp": fingerprint(board.derive(_terms_by_key))}


def _what_all_forms_show(board: Board) -> str:
    campaign, everyone = board.campaign, board.derive(facts_at_hand).values()
    setting = campaign.house_rules, campaign.stressed, campaign.archived
    targets = [
        (each.key, each.name, each.picture, each.is_down) for each in everyone if each.on_stage
    ]
    return fingerprint(setting, board.read(all_skills), targets)


def _terms_by_key(board: Board) -> dict[str, object]:
    """What each one on stage brings to a check, as its roller or as its target."""
    stage = [each for each in board.read(all_characters) if each.on_stage]
    names = sorted(
        {name for each in stage if not each.is_npc for name in names_read(each)}, key=str
    )
    return {
        each.key: (each.key, each.stored_conditions, _open_sheet(each, names)) for each in stage
    }


def _open_sheet(character: Character, names: list[Reference]) -> list[object]:
    """Of its counters and numbers, only those that the party's moves read."""
    if character.is_guarded:
        return []
    named = [value_of(name, character) for name in names]
    return [getattr(character, name) for name in FIELDS] + named


FORMS = Panel("roller-stamp", "campaigns/panels/stamp.html", _forms)
ODDS = Panel("odds-stamp", "campaigns/panels/stamp.html", _odds, is_personal=False)
