"""The strip that says whose turn it is, and the order that takes the roster's place."""

from dataclasses import replace

from campaigns.member_panels import presence_of, seats_by_id
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from campaigns.rows import Rows
from campaigns.who import Who
from characters import panels as roster
from characters.facts import facts_of, facts_on
from characters.lookup import played_by
from characters.models import Character
from checks import npc_panel
from checks.moves.aims import AimedMove, aimed_moves
from checks.roller import usual_audience
from turns.fight import Fight, fight_on
from turns.hits import open_hits

MOST_NAMED = 3


def _turn(board: Board, viewer: Viewer) -> Context:
    """Nobody off stage ever has the turn, so all but `_at_hand` is public."""
    if (fight := board.derive(fight_on)) is None:
        return {"waiting": 0}

    in_play = not board.campaign.archived
    own = [each for each in played_by(board, viewer.seat_id) if each.key in fight.ready]
    yours = [each for each in own if each.key in fight.acting_keys and in_play]
    coming = fight.coming[: MOST_NAMED + 1]
    return {
        "round": fight.order.turn.round,
        "acting": _some([each.name for each in fight.acting]),
        "coming": _some(["you" if [each] == own else each.name for each in coming]),
        "mark": fight.mark,
        "next_ends": _one_of_several(fight) if viewer.is_gm else "",
        "in_play": in_play,
        "is_gm": viewer.is_gm,
        "waiting": int(bool(yours)),
        "plays_several": len(own) > 1,
        "yours": [(Who.of(each), fight.mark_of(each.key)) for each in yours],
        **(_at_hand(board, fight, viewer) if viewer.is_gm and in_play else {}),
    }


def _some(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + "…" * (len(names) > MOST_NAMED)


def _one_of_several(fight: Fight) -> str:
    """Whose turn Next ends, where the strip names several. It names an NPC at hand alone."""
    current = fight.current
    return current.name if current and not current.is_npc and len(fight.acting) > 1 else ""


def _at_hand(board: Board, fight: Fight, gm: Viewer) -> Context:
    npc = fight.current
    seat = board.derive(seats_by_id).get(gm.seat_id)
    if not (seat and npc and npc.is_npc):
        return {}
    place = fight.order.place_of(npc.key)
    members = sum(key in fight.ready or key == npc.key for key in place)
    return npc_panel.for_gm(board, npc) | {
        "npc": facts_of(npc),
        "moves": board.derive(_aimed_moves),
        "audience": usual_audience(seat, npc).value,
        "hits": open_hits(fight, gm),
        "members": members,
        "nth": members - len(fight.acting) + 1,
    }


def _aimed_moves(board: Board) -> list[AimedMove]:
    fight = board.derive(fight_on)
    return aimed_moves(board, fight.current) if fight and fight.current else []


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

    # Nothing of the turn or the round is here, so that Next sends only the rows that it changes.
    return {
        "in_play": not board.campaign.archived,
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
        character=facts_on(board, character, knows_pool=is_gm or is_own),
        is_gm=is_gm,
        is_outside=character.key not in fight.places,
        has_the_turn=character.key in fight.acting_keys,
        is_at_hand=is_gm and character is fight.current,
        shares=bool(fight.order.shared) and _shares(fight, character, is_gm=is_gm),
        **shows,
    )


def _shares(fight: Fight, character: Character, *, is_gm: bool) -> bool:
    place = fight.order.place_of(character.key)
    return sum(fight.cast[key].on_stage or is_gm for key in place) > 1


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
