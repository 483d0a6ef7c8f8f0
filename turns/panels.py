"""The strip that says whose turn it is, and the order that takes the roster's place."""

from dataclasses import replace

from campaigns.member_panels import presence_of
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.rows import Rows
from characters import panels as roster
from characters.facts import facts_of
from characters.lookup import played_by
from characters.models import Character
from checks import npc_panel
from turns.fight import Fight, fight_on

NAMED_AHEAD = 3


def _whose_turn(board: Board) -> Context:
    """Nobody off stage ever has the turn, so all of this is public."""
    if (fight := board.derive(fight_on)) is None:
        return {}
    return {
        "round": fight.order.turn.round,
        "current": fight.current.name if fight.current else "",
        "mark": fight.mark,
        "in_play": not board.campaign.archived,
    }


def _turn(board: Board, viewer: Viewer) -> Context:
    if (fight := board.derive(fight_on)) is None:
        return {"waiting": 0}

    own = [each.key for each in played_by(board, viewer.seat_id) if each.key in fight.ready]
    is_yours = fight.order.turn.who in own and not board.campaign.archived
    coming = ["you" if [each.key] == own else each.name for each in fight.coming[:NAMED_AHEAD]]
    return board.derive(_whose_turn) | {
        "is_gm": viewer.is_gm,
        "waiting": int(is_yours),
        "plays_several": len(own) > 1,
        "own_key": fight.order.turn.who if is_yours else "",
        "coming": coming,
        "more_coming": len(fight.coming) > NAMED_AHEAD,
        **(_at_hand(board, fight.current) if viewer.is_gm else {}),
    }


def _at_hand(board: Board, current: Character | None) -> Context:
    if not (current and current.is_npc):
        return {}
    return {"npc": facts_of(current), **npc_panel.for_gm(board, current)}


def _order(board: Board, viewer: Viewer) -> Context:
    if (fight := board.derive(fight_on)) is None:
        return {}
    if viewer.is_gm:
        return board.derive(_gm_order)
    order = board.derive(_public_order)
    # Players share one drawing, but for a pool that its own player knows better.
    for own in played_by(board, viewer.seat_id):
        if own.sd_unseen:
            name = "fighters" if own.key in fight.places else "others"
            row = _row(board, fight, own, is_own=True)
            order = order | {name: order[name].replacing({own.row_id: row})}
    return order


def _gm_order(board: Board) -> Context:
    return _order_for(board, is_gm=True)


def _public_order(board: Board) -> Context:
    return _order_for(board, is_gm=False)


def _order_for(board: Board, *, is_gm: bool) -> Context:
    fight = board.derive(fight_on)
    assert fight

    def rows(name: str, characters: list[Character]) -> Rows:
        known = (each for each in characters if each.on_stage or is_gm)
        drawn = {c.row_id: _row(board, fight, c, is_gm=is_gm) for c in known}
        return Rows(name, drawn)

    return board.derive(_whose_turn) | {
        "is_gm": is_gm,
        "fighters": rows("fighters", fight.fighters),
        "others": rows("not-fighting", fight.others),
    }


def _row(
    board: Board, fight: Fight, character: Character, *, is_gm: bool = False, is_own: bool = False
) -> str:
    shows = npc_panel.for_gm(board, character) if is_gm and character.is_npc else {}
    if is_gm and character.seat_id:
        shows["presence"] = presence_of(board, character.seat_id, for_gm=True)
    return board.row(
        "turns/row.html",
        character=facts_of(character, knows_pool=is_gm or is_own),
        is_gm=is_gm,
        is_outside=character.key not in fight.places,
        has_the_turn=character is fight.current,
        **shows,
    )


def _between_fights(panel: Panel) -> Panel:
    """The same panel, but empty while the order shows its characters."""

    def select(board: Board, viewer: Viewer) -> Context | None:
        if board.derive(fight_on):
            return {}
        return {**(panel.select(board, viewer) or {}), "roster": panel.template}

    return replace(panel, template="turns/between_fights.html", select=select)


TURN = Panel("turn", "turns/strip.html", _turn, asks_for_taps=True)
ORDER = Panel("order", "turns/order.html", _order)
PARTY, NPCS = _between_fights(roster.PARTY), _between_fights(npc_panel.NPCS)
