"""Saving, changing, ordering and removing a character's moves."""

from collections.abc import Callable

from msgspec.structs import replace

from campaigns import feed, limits
from campaigns.changes import action
from campaigns.models import Seat
from characters.lookup import chosen_skill, own_character
from characters.models import Character
from checks.attempts import is_on_behalf
from checks.moves.move import Move, move_called, moves_of, require_move, store, swap
from checks.moves.sharing import share
from web.refusals import Refused


@action
def save_move(seat: Seat, key: str, move: Move, *, for_likes: bool = False) -> Move:
    """A new one goes last. Returns it as it was stored."""
    character = own_character(seat, key)
    moves = moves_of(character)
    _require_fit(character, move)
    if len(moves) >= limits.MOVES:
        raise Refused(f"A character keeps at most {limits.MOVES} moves. Remove one first.")
    store(character, [*moves, move])
    if for_likes:
        share(character, move)
    _tell_player(seat, character, f"saved {character}’s move {move.name}")
    return moves_of(character)[-1]


@action
def change_move(
    seat: Seat,
    key: str,
    move: str,
    edit: Callable[[Character, Move], Move],
    *,
    for_likes: bool = False,
) -> None:
    """`edit` gets the move as it is under the lock. It keeps its key, place and last targets."""
    character = own_character(seat, key)
    old = require_move(character, move)
    new = edit(character, old)
    _require_fit(character, new, old)
    swap(character, old, replace(new, targets=old.targets if new.check else ()))
    if for_likes:
        share(character, new, was_called=old.name)
    _tell_player(seat, character, f"saved {character}’s move {new.name}")


@action
def put_before(seat: Seat, key: str, move: str, before: str) -> None:
    character = own_character(seat, key)
    moved, other = require_move(character, move), require_move(character, before)
    if moved != other:
        moves = [each for each in moves_of(character) if each != moved]
        moves.insert(moves.index(other), moved)
        store(character, moves)
        _tell_player(seat, character, f"changed the order of {character}’s moves")


@action
def remove_move(seat: Seat, key: str, move: str) -> None:
    character = own_character(seat, key)
    gone = require_move(character, move)
    store(character, [each for each in moves_of(character) if each != gone])
    _tell_player(seat, character, f"removed {character}’s move {gone.name}")


def _require_fit(character: Character, move: Move, old: Move | None = None) -> None:
    if (namesake := move_called(character, move.name)) and namesake != old:
        raise Refused(f"{character} already has a move called {namesake.name}.", "name")
    if move.check:
        chosen_skill(character.campaign, move.attempt(character.campaign).skill)


def _tell_player(seat: Seat, character: Character, did: str) -> None:
    if character.seat_id and is_on_behalf(seat, character):
        feed.tell(seat.campaign, character.seat_id, f"{feed.actor(seat)} {did}.")
