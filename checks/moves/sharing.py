"""Giving one NPC's move to all its like."""

from msgspec.structs import replace

from campaigns.changes import gm_action
from campaigns.models import Seat
from characters.lookup import find_npc
from characters.models import Character
from characters.naming import likes_of
from checks.moves.move import Move, move_called, put, require_move, swap
from web.refusals import Refused


@gm_action
def give_to_likes(seat: Seat, key: str, move: str) -> None:
    npc = find_npc(seat.campaign, key)
    given = require_move(npc, move)
    if not share(npc, given):
        raise Refused(f"Everyone like {npc} has {given.name} already.")


def share(npc: Character, move: Move, was_called: str = "") -> list[Character]:
    """Returns those who lacked it. Each keeps its own last targets."""
    wanting = lacking(likes_of(npc), move)
    for each in wanting:
        if not move_called(each, move.name) and (earlier := move_called(each, was_called)):
            swap(each, earlier, replace(earlier, name=move.name))
        old = move_called(each, move.name) or Move(name=move.name)
        targets = old.targets if move.check else ()
        put(each, replace(old, check=move.check, effect=move.effect, targets=targets))
    return wanting


def lacking(characters: list[Character], move: Move) -> list[Character]:
    def has_it(character: Character) -> bool:
        own = move_called(character, move.name)
        return bool(own and (own.check, own.effect) == (move.check, move.effect))

    return [each for each in characters if not has_it(each)]
