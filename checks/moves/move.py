"""A character's moves. They are kept on its row, so no roll form or list queries for them."""

from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from campaigns import limits
from campaigns.keys import new_key
from campaigns.models import Campaign
from characters.models import Character
from checks.attempts import Attempt
from checks.effects import Effect
from checks.formulas import stored
from checks.systems import read_attempt
from rules import notation
from web.refusals import Refused
from web.text import same_name
from web.values import Value

PICK = "move:"


class Move(Value, frozen=True, kw_only=True):
    """A check, an effect, or both."""

    name: str
    check: dict[str, Any] | None = None
    """An attempt, with no target and none of the sheet's numbers."""
    effect: Effect | None = None
    targets: tuple[str, ...] = ()
    """The keys of those that it was last rolled at."""
    kept_key: str = ""
    """Its key, once that no longer follows from its name."""

    @property
    def key(self) -> str:
        """It stays the same when the move is renamed."""
        return self.kept_key or blake2b(self.name.casefold().encode(), digest_size=6).hexdigest()

    @property
    def pick(self) -> str:
        return PICK + self.key

    def attempt(self, campaign: Campaign) -> Attempt:
        return replace(read_attempt(campaign, self.check), move=self.name, effect=self.effect)

    def with_check(self, attempt: Attempt | None) -> Self:
        return replace(self, check=attempt and msgspec.to_builtins(attempt))


def moves_of(character: Character) -> tuple[Move, ...]:
    return msgspec.convert(character.stored_moves, tuple[Move, ...])


def names_read(character: Character) -> Iterator[notation.Reference]:
    """By its moves. It runs at every change, so it looks at no more than their formulas."""
    for move in character.stored_moves:
        for part in filter(None, (move.get("check"), move.get("effect"))):
            if "@" in (formula := part.get("formula", "")):
                yield from stored(formula).names


def store(character: Character, moves: Iterable[Move]) -> None:
    """Callers hold the campaign's lock."""
    write_on(character, moves)
    character.save(update_fields=["stored_moves"])


def write_on(character: Character, moves: Iterable[Move]) -> None:
    """The only writer. It does not save."""
    by_key: dict[str, Move] = {}
    for move in moves:  # a new one may have the first name of one that was renamed
        own = replace(move, kept_key=new_key()) if move.key in by_key else move
        by_key[own.key] = own
    character.stored_moves = msgspec.to_builtins(list(by_key.values()))


def put(character: Character, move: Move) -> None:
    """In place of its namesake, or else last."""
    old, moves = move_called(character, move.name), moves_of(character)
    if not old and len(moves) >= limits.MOVES:
        raise Refused(f"{character} has {limits.MOVES} moves, which is the most.")
    store(character, [move if each == old else each for each in moves] if old else [*moves, move])


def swap(character: Character, old: Move, new: Move) -> None:
    """The new one takes the old one's key and place, whatever its name."""
    new = replace(new, kept_key=old.key)
    store(character, [new if each == old else each for each in moves_of(character)])


def move_called(character: Character, name: str) -> Move | None:
    return next((move for move in moves_of(character) if same_name(move.name, name)), None)


def usual_move(character: Character) -> Move | None:
    """The one that an NPC last rolled, or else its first."""
    last = move_called(character, character.habits.get("move", ""))
    return last or next(iter(moves_of(character)), None)


def remember_move(character: Character, name: str) -> None:
    if character.is_npc and name not in ("", character.habits.get("move")):
        character.habits = character.habits | {"move": name}
        character.save(update_fields=["habits"])
        character.campaign.mark_changed()


def require_move(character: Character, key: str) -> Move:
    if move := next((move for move in moves_of(character) if move.key == key), None):
        return move
    raise Refused(f"{character} no longer has that move.")


def last_targets(
    character: Character, move: Move, cast: Mapping[str, Character]
) -> list[Character]:
    """Those still here and, unless it heals, standing. A new harmful move takes the character's."""
    heals = (
        move.attempt(character.campaign).heals if move.check else move.effect and move.effect.heals
    )
    keys = move.targets or ((character.habits.get("target"),) if move.effect and not heals else ())
    here = (cast[key] for key in keys if key in cast and cast[key].on_stage)
    return [each for each in here if heals or not (each == character or each.is_down)]


def remember_targets(character: Character, attempt: Attempt) -> bool:
    """Says whether they were new."""
    move = move_called(character, attempt.move) if attempt.move else None
    if move is None or move.targets == attempt.targets:
        return False
    aimed = replace(move, targets=attempt.targets)
    store(character, [aimed if each == move else each for each in moves_of(character)])
    return True
