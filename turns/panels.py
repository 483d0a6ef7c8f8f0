"""The strip that says whose turn it is, and the order that takes the roster's place."""

from dataclasses import replace

from campaigns.live.presence import online_seat_ids
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from characters import panels as roster
from characters.models import Character
from characters.systems import rules_of
from turns.fight import Fight, fight_on

NAMED_AHEAD = 3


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

    def rows(characters: list[Character]) -> list[tuple[Character, dict[str, int]]]:
        scores = rules_of(board.campaign).known_scores
        shown = (each for each in characters if each.on_stage or viewer.is_gm)
        return [(each, scores(each) if viewer.is_gm else {}) for each in shown]

    return _whose_turn(board, fight, viewer) | {
        "fighters": rows(fight.fighters),
        "others": rows(fight.others),
        "online": board.read(online_seat_ids) if viewer.is_gm else (),
    }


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
