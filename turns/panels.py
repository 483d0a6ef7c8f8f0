"""The strip that says whose turn it is, and the order that takes the roster's place."""

from dataclasses import replace
from functools import partial

from campaigns.live.presence import online_seat_ids
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.rows import PanelRow, PanelRows
from characters import panels as roster
from characters.models import Character
from turns.fight import Fight, fight_on

NAMED_AHEAD = 3
ROW = "turns/row.html"


def _whose_turn(board: Board, fight: Fight, viewer: Viewer) -> Context:
    """Nobody off stage ever has the turn, so all of this is public."""
    return {
        "round": fight.order.turn.round,
        "current": fight.current,
        "mark": fight.mark,
        "is_gm": viewer.is_gm,
        "in_play": not board.campaign.archived,
    }


def _turn(board: Board, viewer: Viewer) -> Context:
    if (fight := board.derive(fight_on)) is None:
        return {"waiting": 0}

    own = [each for each in fight.fighters if each.seat_id == viewer.seat_id]
    is_yours = fight.current in own and not board.campaign.archived
    coming = ["you" if [each] == own else each.name for each in fight.coming]
    return _whose_turn(board, fight, viewer) | {
        "waiting": int(is_yours),
        "plays_several": len(own) > 1,
        "coming": coming[:NAMED_AHEAD],
        "more_coming": len(coming) > NAMED_AHEAD,
    }


def _order(board: Board, viewer: Viewer) -> Context:
    if (fight := board.derive(fight_on)) is None:
        return {}

    rows = board.derive(_gm_rows if viewer.is_gm else _public_rows)
    return _whose_turn(board, fight, viewer) | rows


def _rows(board: Board, is_gm: bool) -> Context:
    fight = board.derive(fight_on)
    assert fight is not None

    def row(character: Character, is_outside: bool) -> PanelRow:
        shows = roster.for_gm(board, character) if is_gm and character.is_npc else {}
        if is_gm and character.seat_id:
            shows["is_away"] = character.seat_id not in board.read(online_seat_ids)
        shows |= {"is_gm": is_gm, "has_the_turn": character == fight.current}
        return PanelRow(character.key, ROW, character=character, is_outside=is_outside, **shows)

    return {
        name: PanelRows(
            row(each, name == "others") for each in characters if each.on_stage or is_gm
        )
        for name, characters in (("fighters", fight.fighters), ("others", fight.others))
    }


_gm_rows, _public_rows = partial(_rows, is_gm=True), partial(_rows, is_gm=False)


def _between_fights(panel: Panel) -> Panel:
    """The same panel, but empty while the order shows its characters."""

    def select(board: Board, viewer: Viewer) -> Context | None:
        if board.derive(fight_on):
            return {}
        return {**(panel.select(board, viewer) or {}), "roster": panel.template}

    return replace(panel, template="turns/between_fights.html", select=select)


TURN = Panel("turn", "turns/strip.html", _turn, asks_for_taps=True)
ORDER = Panel("order", "turns/order.html", _order)
PARTY, NPCS = _between_fights(roster.PARTY), _between_fights(roster.NPCS)
