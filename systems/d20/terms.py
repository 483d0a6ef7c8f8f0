import dataclasses
from fractions import Fraction
from typing import Self

from msgspec.structs import replace

from checks.cards import Face, Result
from checks.terms import Terms, spelled
from rules import d20
from rules.conditions import Sways
from rules.dice import Dice, Faces, Outcome
from web.text import signed

ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"
UNTARGETED, UNCONTESTED = "untargeted", "uncontested"
JUST_TALK = "just talk: no effect on the scene"
NOT_BINDING = "not binding"


class EffortTerms(Terms, frozen=True, kw_only=True):
    """What a check and one side of a contest share."""

    ability: str
    modifier_label: str = ""

    costs = d20.SD
    most_dice = 2

    @property
    def effort(self) -> d20.Effort:
        raise NotImplementedError

    @property
    def dice(self) -> Dice:
        return self.effort.dice

    @property
    def conditions(self) -> Sways:
        return self.effort.conditions

    def shown_dice(self, faces: Faces) -> tuple[Face, ...]:
        kept = faces.index(self.effort.kept(self.counted(faces)))
        return tuple(Face(sides=20, face=face, kept=i == kept) for i, face in enumerate(faces))

    def sum_text(self) -> str:
        return spelled(self.effort.parts(self.ability, self.modifier_label or "modifier"))

    def manner(self) -> tuple[str, ...]:
        effort = self.effort
        edges = [ADVANTAGE] * effort.has_advantage + [DISADVANTAGE] * effort.has_disadvantage
        if not edges:
            return ()
        manner = " and ".join(edges) + " cancel" * (len(edges) > 1)
        names = ", ".join(sway.name for sway in self.conditions if sway.edge)
        return (f"{manner}: {names}" if names else manner,)


class D20Terms(EffortTerms, frozen=True, kw_only=True, tag="d20"):
    check: d20.Check
    resisted_with: str = ""
    """The target's ability, in a targeted check."""
    aim: str = ""
    """`UNTARGETED` or `UNCONTESTED`, when a check at a creature does not use its score."""
    hidden: bool = False
    passive: bool = False
    """A passive score settled it."""
    priced: bool = False
    """A social check for which the GM named a fee, perhaps of nothing."""

    @property
    def effort(self) -> d20.Effort:
        return self.check

    @property
    def needs_roll(self) -> bool:
        return not (self.waived or self.passive)

    def outcome(self, faces: Faces) -> Outcome:
        return self.check.resolve(faces)

    def odds(self) -> Fraction:
        return self.check.odds()

    def result(self, faces: Faces, *, for_gm: bool) -> Result:
        return replace(super().result(faces, for_gm=for_gm), priced=self.priced)

    def manner(self) -> tuple[str, ...]:
        return super().manner() + ("crafting",) * self.check.crafting

    def goal_text(self, *, veiled: bool) -> str:
        check = self.check
        strain = [f"strain +{check.strain}"] if check.strain else []
        if veiled:
            names_ability = self.resisted_with and not self.hidden and check.set_dc is None
            known = f"against their {self.resisted_with}" if names_ability else "DC hidden"
            return " · ".join([known, *strain])
        if self.waived:
            return "The GM calls it trivial"
        reasons = ", ".join([*self._dc_reasons(), *strain])
        dc = f"DC {check.dc}"
        dc += f" ({reasons})" if reasons else ""
        return f"Passive {check.score} against {dc}" if self.passive else dc

    def _dc_reasons(self) -> list[str]:
        check = self.check
        reasons = [self.aim] if self.aim else []
        if check.set_dc is not None:
            reasons.append("set by the GM")
        elif check.target_score is not None:
            reasons.append(f"{self.resisted_with} {check.target_score}")
        if check.dc_shift:
            reasons.append(f"GM {signed(check.dc_shift)}")
        return reasons


class SideTerms(EffortTerms, frozen=True, kw_only=True, tag="side"):
    side: d20.Side

    @property
    def effort(self) -> d20.Effort:
        return self.side

    def under(self, conditions: Sways) -> Self:
        return replace(self, side=dataclasses.replace(self.side, conditions=conditions))

    @property
    def is_social(self) -> bool:
        return d20.is_social(self.ability, against_creature=True)

    def outcome(self, faces: Faces) -> Outcome:
        """Only the total counts here: the verdict takes both sides."""
        return Outcome(self.side.total(faces), success=False)

    def odds(self) -> None:
        return None

    def goal_text(self, *, veiled: bool) -> str:
        return ""
