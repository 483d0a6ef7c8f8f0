"""Moves as a list or a row of buttons shows them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaigns.panels import Board
from campaigns.who import Who
from characters.lookup import cast_by_key, skills_by_key
from characters.models import Character, Skill
from checks.attempts import Setup
from checks.moves.move import Move, last_targets, moves_of, usual_move


@dataclass(frozen=True)
class ShownMove:
    move: Move
    terms: list[str] = field(default_factory=list)
    """Its check in a few words each."""
    cost: int = 0
    targets: list[Who] = field(default_factory=list)
    is_ready: bool = True
    """Whether one tap can roll it. If not, the roll form opens on it."""
    is_usual: bool = False
    after: str = ""
    """The key of the move above it."""


def shown_moves(board: Board, character: Character) -> list[ShownMove]:
    """For whoever runs the character, and nobody else."""
    if not (moves := moves_of(character)):
        return []
    cast, skills = board.derive(cast_by_key), board.derive(skills_by_key)
    usual = usual_move(character)
    shown = (_with_check(character, m, cast, skills) if m.check else ShownMove(m) for m in moves)
    return [
        replace(each, is_usual=each.move == usual, after=above.key if above else "")
        for each, above in zip(shown, (None, *moves), strict=False)
    ]


def _with_check(
    character: Character, move: Move, cast: Mapping[str, Character], skills: Mapping[str, Skill]
) -> ShownMove:
    attempt = move.attempt(character.campaign)
    setup = Setup(character, skills.get(attempt.skill))
    if attempt.skill and not setup.skill:
        gone = f"its {character.campaign.game.skill_word} was removed"
        return ShownMove(move, [gone], is_ready=False)
    targets = last_targets(character, move, cast)
    lacks_target = not targets and (move.targets or attempt.wants_target(setup))
    lacks_score = attempt.lacks_own_score(setup) or any(
        attempt.aimed_at([each.key]).blank_score(setup.aimed_at([each])) for each in targets
    )
    aimed = [Who.of(each) for each in targets]
    terms = [attempt.check_name(setup), *attempt.kept_terms()]
    return ShownMove(move, terms, attempt.cost, aimed, is_ready=not (lacks_target or lacks_score))
