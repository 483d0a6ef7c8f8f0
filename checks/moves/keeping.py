"""Saving, changing, ordering and removing a character's moves."""

from collections.abc import Callable

from msgspec.structs import replace

from campaigns import feed, limits
from campaigns.changes import action
from campaigns.models import Seat
from characters.lookup import chosen_skill, own_character
from characters.models import Character
from checks.attempts import is_on_behalf
from checks.moves.move import Move, move_called, moves_of, require_move, store
from web.refusals import Refused


@action
def save_move(seat: Seat, character_key: str, move: Move) -> None:
    """A new one goes last."""
    character = own_character(seat, character_key)
    moves = moves_of(character)
    _require_fit(character, move)
    if len(moves) >= limits.MOVES:
        raise Refused(f"A character keeps at most {limits.MOVES} moves. Remove one first.")
    store(character, [*moves, move])
    _tell_player(seat, character, f"saved {character}’s move {move.name}")


@action
def change_move(
    seat: Seat, character_key: str, key: str, edit: Callable[[Character, Move], Move]
) -> None:
    """`edit` gets the move as it is under the lock. It keeps its place and its last targets."""
    character = own_character(seat, character_key)
    old = require_move(character, key)
    move = edit(character, old)
    _require_fit(character, move, old)
    move = replace(move, targets=old.targets if move.check else ())
    store(character, [move if each == old else each for each in moves_of(character)])
    _tell_player(seat, character, f"saved {character}’s move {move.name}")


@action
def put_before(seat: Seat, character_key: str, key: str, other_key: str) -> None:
    character = own_character(seat, character_key)
    move, other = require_move(character, key), require_move(character, other_key)
    if move != other:
        moves = [each for each in moves_of(character) if each != move]
        moves.insert(moves.index(other), move)
        store(character, moves)
        _tell_player(seat, character, f"changed the order of {character}’s moves")


@action
def remove_move(seat: Seat, character_key: str, key: str) -> None:
    character = own_character(seat, character_key)
    move = require_move(character, key)
    store(character, [each for each in moves_of(character) if each != move])
    _tell_player(seat, character, f"removed {character}’s move {move.name}")


def _require_fit(character: Character, move: Move, old: Move | None = None) -> None:
    if (namesake := move_called(character, move.name)) and namesake != old:
        raise Refused(f"{character} already has a move called {namesake.name}.", "name")
    if move.check:
        chosen_skill(character.campaign, move.attempt(character.campaign).skill)


def _tell_player(seat: Seat, character: Character, did: str) -> None:
    if character.seat_id and is_on_behalf(seat, character):
        feed.tell(seat.campaign, character.seat_id, f"{feed.actor(seat)} {did}.")
