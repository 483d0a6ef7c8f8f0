"""A check with several targets, an effect, or both: a card with a row for each target or repeat."""

from typing import Generic, Self

from msgspec.structs import replace

from campaigns import limits
from campaigns.files import Swap
from campaigns.who import Who
from checks import dice
from checks.cards import Card, Face, Result, Verdict, numbered_rolls
from checks.effects import Effect
from checks.formulas import check_rolled, faces_of, refusing
from checks.records import Correctable, Corrections, T
from checks.sheet_numbers import Values
from checks.terms import Veil
from rules.dice import Die, Faces
from web.faults import require, within
from web.text import listed
from web.values import Value


class Target(Value, frozen=True, kw_only=True):
    who: Who
    off_stage: bool = False


class RolledEffect(Value, frozen=True, kw_only=True):
    formula: str
    dice: tuple[Face, ...] = ()
    total: int


class MoveRecord(Correctable, Generic[T], frozen=True, kw_only=True, tag="move"):
    name: str
    terms: tuple[tuple[T, ...], ...]
    faces: tuple[Faces, ...] = ()
    targets: tuple[Target, ...] = ()
    """One for each row. None if it is aimed at nobody with a sheet."""
    effect: Effect | None = None
    values: Values = ()
    """Of the names in the effect, which a correction may roll long after."""
    rolled: RolledEffect | None = None
    """From the first time that any row hit."""

    def corrected(self, corrections: Corrections) -> Self:
        return super().corrected(corrections).with_effect_rolled()

    @property
    def hits(self) -> list[bool]:
        return [
            row.verdict not in (None, Verdict.FAILURE) for row in self.versions(for_gm=True)[-1]
        ]

    def with_effect_rolled(self) -> Self:
        if not self.effect or self.rolled or not any(self.hits):
            return self
        return replace(self, rolled=self._roll_effect(self.effect, dice.die))

    def settled(self) -> Self:
        """A miss tries its effect too. Or one that cannot be rolled would be refused only on a
        hit, which tells the roller of a hidden number and leaves the GM no roll to see."""
        if self.effect and not any(self.hits):
            self._roll_effect(self.effect, dice.trial_die)
        return self.with_effect_rolled()

    def _roll_effect(self, effect: Effect, die: Die) -> RolledEffect:
        formula = effect.parsed().given(dict(self.values))
        with refusing(f"The effect of {self.name} cannot be rolled."):
            rolled = formula.roll(die)
        faces = tuple(faces_of(rolled))
        return RolledEffect(formula=formula.reading, dice=faces, total=rolled.total)

    @property
    def may_be_applied(self) -> bool:
        return self.rolled is not None

    def reaches(self, who: Who) -> bool:
        return who.key in {each.key for each in self._hit} if self.targets else any(self.hits)

    def sentence(self, results: tuple[Result, ...]) -> str:
        if len(results) == 1:
            said = results[0].sentence
        else:
            rows = zip(self._row_heads, results, strict=True)
            each = "; ".join(f"{head}{row.ending_in(row.hit_or_miss)}" for head, row in rows)
            said = f"{results[0].who.name}, {self.name}. {each}."
        if self.effect and self.rolled and any(self.hits):
            said += f" {self.rolled.total} {self.effect.word}."
        return said

    def card(self, *, for_gm: bool) -> Card:
        card, rolled = super().card(for_gm=for_gm), self._effect(for_gm)
        effect, spare = (rolled, None) if any(self.hits) else (None, rolled)
        is_aimed = any(for_gm or not target.off_stage for target in self.targets)
        takes_anyone = bool(effect) and not is_aimed
        is_several = len(self.faces) > 1
        return replace(
            card,
            title=self.name if is_several else "",
            targets=self._row_heads if is_several else (),
            effect=effect,
            spare_effect=spare,
            heals=bool(effect and self.effect and self.effect.heals),
            marks=self._marks(self._hit if effect and is_aimed else [], for_gm, takes_anyone),
            takes_anyone=takes_anyone,
        )

    def blind_card(self) -> Card:
        """It does not say whether the effect was rolled."""
        seen = self.card(for_gm=False)
        if not (names := [who.name for who in seen.targets if self.targets]):
            return self._blind(seen.result, "")
        against_or_for = seen.result.title.removesuffix(names[0])
        return self._blind(seen.result, against_or_for + listed(names))

    @property
    def _row_heads(self) -> tuple[Who, ...]:
        return tuple(target.who for target in self.targets) or numbered_rolls(len(self.faces))

    @property
    def _hit(self) -> list[Who]:
        return [target.who for target, hit in zip(self.targets, self.hits, strict=False) if hit]

    def _effect(self, for_gm: bool) -> Result | None:
        if not (self.effect and self.rolled):
            return None
        first = self.terms[-1][0]
        shown = Result(who=first.who, title=self.effect.word, total=self.rolled.total)
        if first.veil is Veil.ROLLER and not (for_gm or self.unveiled):
            return shown
        return replace(shown, sum=self.rolled.formula, dice=self.rolled.dice)

    def swapped(self, swap: Swap) -> Self:
        targets = (
            replace(each, who=each.who.swapped(swap, f"targets[{row}].who"))
            for row, each in enumerate(self.targets)
        )
        return replace(super().swapped(swap), targets=tuple(targets))

    def check_in_file(self) -> None:
        rows = len(self.faces)
        require(1 <= rows <= limits.TARGETS, "faces", f"must have 1 to {limits.TARGETS} rows.")
        is_whole = len(self.targets) == rows if self.targets else rows == 1 or not self.effect
        require(is_whole, "targets", "must have one for each row of faces.")
        for row, target in enumerate(self.targets):
            target.who.check_in_file(f"targets[{row}].who")
            require(rows == 1 or not target.off_stage, f"targets[{row}]", "must be on stage.")
        super().check_in_file()
        if self.effect:
            self.effect.check_in_file()
        if self.rolled:
            require(self.effect, "effect", "is missing.")
            with within("rolled"):
                check_rolled(self.rolled.formula, self.rolled.dice, self.rolled.total)
