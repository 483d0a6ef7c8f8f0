"""For the GM: each move of an NPC, with whom one tap can roll it at."""

from collections.abc import Iterator, Sequence

from campaigns.panels import Board
from campaigns.who import Who
from characters.lookup import all_characters, cast_by_key, skills_by_key
from characters.models import Character
from checks.attempts import Attempt, Setup
from checks.moves.move import Move, last_targets, moves_of, usual_move
from rules.counters import Counter
from web.refusals import Refused
from web.values import Value

MOST_AIMS = 8
"""The roll form has the rest."""


class AimButton(Value, frozen=True, kw_only=True):
    who: Who | None = None
    counter: Counter | None = None
    odds: tuple[int, int] | None = None
    is_last: bool = False


class AimedMove(Value, frozen=True, kw_only=True):
    move: Move
    cost: int = 0
    heals: bool
    is_usual: bool
    aims: list[AimButton]


def aimed_moves(board: Board, npc: Character) -> list[AimedMove]:
    usual = usual_move(npc)
    return [_aimed(board, npc, move, is_usual=move == usual) for move in moves_of(npc)]


def _aimed(board: Board, npc: Character, move: Move, *, is_usual: bool) -> AimedMove:
    last = last_targets(npc, move, board.derive(cast_by_key))
    if not move.check:
        heals = bool(move.effect and move.effect.heals)
        aims = [_at(each, last) for each in _likely(board, last, heals=heals) if each.first_counter]
        return AimedMove(move=move, heals=heals, is_usual=is_usual, aims=[*aims, AimButton()])
    attempt = move.attempt(board.campaign)
    setup = Setup(npc, board.derive(skills_by_key).get(attempt.skill), by_gm=True)
    aims = []
    if (setup.skill or not attempt.skill) and not attempt.lacks_own_score(setup):
        if attempt.effect or move.targets or attempt.wants_target(setup):
            aims += _allowed(attempt, setup, _likely(board, last, heals=attempt.heals), last)
        if not (aims or attempt.wants_target(setup)):
            aims += _allowed(attempt, setup, [None], last)
    return AimedMove(
        move=move, cost=attempt.cost, heals=attempt.heals, is_usual=is_usual, aims=aims
    )


def _likely(board: Board, last: list[Character], *, heals: bool) -> list[Character]:
    """The party or, to be healed, the NPCs who are hurt; and whom it was last rolled at."""
    on_stage = [each for each in board.read(all_characters) if each.on_stage]
    usual = [each for each in on_stage if (_is_hurt_npc(each) if heals else not each.is_npc)]
    return list(dict.fromkeys([*usual[:MOST_AIMS], *last]))


def _is_hurt_npc(character: Character) -> bool:
    counter = character.first_counter
    return bool(character.is_npc and counter and counter.value < counter.maximum)


def _allowed(
    attempt: Attempt, setup: Setup, targets: Sequence[Character | None], last: list[Character]
) -> Iterator[AimButton]:
    """Those that need nothing more to be typed or chosen."""
    for target in targets:
        alone = [target] if target else []
        aimed, its = attempt.aimed_at([each.key for each in alone]), setup.aimed_at(alone)
        try:
            aimed.require_allowed(its)
            aimed.require_own_numbers(its)
            if not aimed.blank_score(its):
                yield _at(target, last, aimed.preview(its, for_gm=True).odds)
        except Refused:
            continue


def _at(
    target: Character | None, last: list[Character], odds: tuple[int, int] | None = None
) -> AimButton:
    if target is None:
        return AimButton(odds=odds, is_last=True)
    counter = target.first_counter
    return AimButton(who=Who.of(target), counter=counter, odds=odds, is_last=last == [target])
