"""A character's moves, in both files."""

from collections.abc import Iterator
from typing import Any, Generic

from msgspec.structs import replace

from campaigns import limits
from campaigns.files import Swap
from campaigns.models import Campaign
from campaigns.systems import System
from characters.files import CharacterList
from characters.models import Character
from checks.by_formula.forms import roll_form_for
from checks.effects import Effect
from checks.files import A, check_attempt
from checks.moves.move import Move, moves_of, store
from checks.picks import BY_FORMULA
from checks.systems import any_attempt, read_attempt
from rules import notation
from web.faults import Fault, Names, clean_name, require, within
from web.refusals import Refused
from web.values import Row

NO_SKILL = "removed"
"""The key of no skill, as a removed one's now is."""


class MoveRow(Row, Generic[A], kw_only=True):
    name: str
    check: A | None = None
    effect: Effect | None = None
    targets: list[str] = []
    skill_removed: bool = False
    """Its check names no skill, and waits for its owner to choose another."""

    @property
    def stored_check(self) -> A | None:
        return (
            replace(self.check, skill=NO_SKILL) if self.check and self.skill_removed else self.check
        )


class Moves(CharacterList[MoveRow[Any]]):
    name, most = "moves", limits.MOVES

    def row_for(self, game: System) -> Any:
        return MoveRow[any_attempt()]  # type: ignore[misc]

    def export(self, character: Character) -> Iterator[MoveRow[Any]]:
        campaign = character.campaign
        for move in moves_of(character):
            check = read_attempt(campaign, move.check) if move.check else None
            yield MoveRow(
                name=move.name,
                check=check,
                effect=move.effect,
                targets=list(move.targets),
                skill_removed=bool(
                    check and check.skill and not campaign.skills.filter(key=check.skill).exists()
                ),
            )

    def swapped(self, row: MoveRow[Any], swap: Swap) -> MoveRow[Any]:
        targets = (swap("character", key, f"targets[{at}]") for at, key in enumerate(row.targets))
        with within("check"):
            check = row.check and row.check.swapped(swap)
        return replace(row, check=check, targets=list(filter(None, targets)))

    def fresh(self, rows: list[MoveRow[Any]]) -> list[MoveRow[Any]]:
        return [replace(row, targets=[]) for row in rows]

    def check_in_file(self, rows: list[MoveRow[Any]], campaign: Campaign) -> None:
        names = Names(self.most)
        for place, row in enumerate(rows):
            with within(f"[{place}]"):
                row.name = clean_name(row.name)
                names.take(row.name)
                require(not notation.is_formula(row.name), "name", "reads as a formula itself.")
                require(row.check or row.effect, "", "needs a check, an effect or both.")
                is_few = len(set(row.targets)) == len(row.targets) <= limits.TARGETS
                require(is_few, "targets", f"must be at most {limits.TARGETS}, each once.")
                if row.effect:
                    row.effect.check_in_file()
                if row.check:
                    with within("check"):
                        _check(row, campaign)

    def give(self, character: Character, rows: list[MoveRow[Any]]) -> None:
        moves = (
            Move(name=row.name, effect=row.effect, targets=tuple(row.targets)).with_check(
                row.stored_check
            )
            for row in rows
        )
        store(character, moves)


MOVES = Moves()


def _check(row: MoveRow[Any], campaign: Campaign) -> None:
    attempt = row.stored_check
    assert attempt
    check_attempt(attempt, campaign)
    has_pick = attempt.ability or attempt.skill or attempt.pick == BY_FORMULA
    require(has_pick, "ability", "an ability or a skill is needed.")
    roll_form = roll_form_for(attempt, campaign)
    try:
        kept = roll_form({"pick": attempt.pick, **roll_form.holding(attempt)}).attempt()
        replace(attempt, effect=row.effect).require_keepable()
    except Refused as refused:
        raise Fault("", next(iter(refused.messages.values()))) from None
    require(kept == attempt, "", "holds more than a move keeps, such as a target or a ruling.")
