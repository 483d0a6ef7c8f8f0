"""Moves as a list or a row of buttons shows them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from characters.models import Character, Skill
from checks.attempts import Setup
from checks.moves.move import Move, last_targets, move_called, moves_of


@dataclass(frozen=True)
class Shown:
    move: Move
    terms: list[str] = field(default_factory=list)
    """Its check in a few words each."""
    cost: int = 0
    targets: list[Character] = field(default_factory=list)
    is_ready: bool = True
    """Whether one tap can roll it. If not, the roll form opens on it."""
    is_usual: bool = False
    after: str = ""
    """The key of the move above it."""


def shown_moves(
    character: Character, cast: Mapping[str, Character], skills: Mapping[str, Skill]
) -> Iterator[Shown]:
    moves = moves_of(character)
    usual = move_called(character, character.habits.get("attempt", {}).get("move", "")) or moves[0]
    for move, above in zip(moves, (None, *moves), strict=False):
        shown = _with_check(character, move, cast, skills) if move.check else Shown(move)
        yield replace(shown, is_usual=move == usual, after=above.key if above else "")


def _with_check(
    character: Character, move: Move, cast: Mapping[str, Character], skills: Mapping[str, Skill]
) -> Shown:
    attempt = move.attempt(character.campaign)
    setup = Setup(character, skills.get(attempt.skill))
    if attempt.skill and not setup.skill:
        gone = f"its {character.campaign.game.skill_word} was removed"
        return Shown(move, [gone], is_ready=False)
    targets = last_targets(character, move, cast)
    lacks_target = not targets and (move.targets or attempt.wants_target(setup))
    lacks_score = attempt.rolled_with(setup) not in character.scores or any(
        attempt.aimed_at([each.key]).blank_score(replace(setup, target=each)) for each in targets
    )
    terms = [attempt.check_name(setup), *attempt.kept_terms()]
    return Shown(move, terms, attempt.cost, targets, is_ready=not (lacks_target or lacks_score))
