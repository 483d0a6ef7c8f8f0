import json

from campaigns.member_panels import seats_by_id
from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from characters.lookup import all_characters
from checks.prompt import Prompt
from checks.waiting import prompts_for, queue_for


def _prompts(board: Board, viewer: Viewer) -> Context:
    return _cards([] if board.campaign.archived else prompts_for(board, viewer))


def _queue(board: Board, viewer: Viewer) -> Context | None:
    if not viewer.is_gm:
        return None
    return _cards([] if board.campaign.archived else queue_for(board, viewer))


def _cards(prompts: list[Prompt]) -> Context:
    return {"prompts": prompts, "waiting": sum(prompt.wants_tap for prompt in prompts)}


def _scene(board: Board, viewer: Viewer) -> Context:
    if not viewer.is_gm:
        return {}
    party = (each for each in board.read(all_characters) if not each.is_npc)
    may_rest = board.campaign.game.has_sd or any(each.has_vitals for each in party)
    return {"is_gm": True, "may_rest": may_rest}


def _audiences(board: Board, viewer: Viewer) -> Context:
    """So that a choice made in one tab covers what is rolled in another."""
    chosen = audiences_of(board, viewer)
    return {"chosen": json.dumps(chosen, sort_keys=True) if chosen else "{}"}


def audiences_of(board: Board, viewer: Viewer) -> dict[str, str]:
    seat = board.derive(seats_by_id).get(viewer.seat_id)
    return seat.audiences if seat else {}


AUDIENCES = Panel("audiences", "checks/panels/audiences.html", _audiences)
PROMPTS = Panel("prompts", "checks/panels/prompts.html", _prompts, asks_for_taps=True)
QUEUE = Panel("queue", "checks/panels/queue.html", _queue, asks_for_taps=True)
SCENE = Panel("scene", "checks/panels/scene.html", _scene, is_personal=False)
