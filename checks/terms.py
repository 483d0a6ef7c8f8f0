"""The numbers of one roll as they stood, and how much of them players may see."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import replace

from campaigns import limits
from campaigns.files import Swap
from campaigns.who import Who
from checks.cards import Face, Result, Verdict
from rules.conditions import Sways
from rules.dice import Dice, Die, Faces, Outcome, Part
from rules.limits import Limits
from web.faults import Fault, clean_name, require, require_within
from web.text import signed
from web.values import Value


class Veil(StrEnum):
    NONE = ""
    GOAL = "goal"
    """An NPC's score or a hidden DC: players get their own dice, sum and verdict."""
    ROLLER = "roller"
    """An NPC's roll: players get its total and the verdict."""


class Terms(Value, frozen=True, kw_only=True, tag_field="type"):
    who: Who
    title: str
    gm_title: str = ""
    """Set when the full title would name someone who is off stage."""
    tags: tuple[str, ...] = ()
    sd: int = 0
    """What the roller pays."""
    veil: Veil = Veil.NONE
    waived: bool = False
    """The GM called the task trivial."""
    strikes_at: str = ""
    """Whom an NPC's attack or spell, or anyone's by formula, is aimed at."""

    costs: ClassVar[Limits] = Limits(0, 0)
    most_dice: ClassVar[int] = 0
    """If a correction can leave dice to spare, how many a roll may hold."""

    @property
    def dice(self) -> Dice:
        raise NotImplementedError

    @property
    def handfuls(self) -> list[Dice]:
        """What a roller picks up, in order."""
        return [self.dice]

    def throw(self, die: Die) -> Faces:
        return self.dice.roll(die)

    @property
    def conditions(self) -> Sways:
        """Those that it was made with."""
        return ()

    @property
    def needs_roll(self) -> bool:
        return not self.waived

    def outcome(self, faces: Faces) -> Outcome:
        raise NotImplementedError

    def odds(self) -> Fraction | None:
        return self.dice.odds(lambda faces: self.outcome(faces).success)

    def counted(self, faces: Faces) -> Faces:
        """A correction can take advantage away, which leaves the second die to spare."""
        return faces[: self.dice.count]

    def shown_dice(self, faces: Faces) -> tuple[Face, ...]:
        return tuple(Face(sides=self.dice.sides, face=face) for face in faces)

    def sum_text(self) -> str:
        """The roller's own side of the arithmetic."""
        return ""

    def goal_text(self, *, veiled: bool) -> str:
        raise NotImplementedError

    def needs_text(self) -> str:
        """How the goal ends, if the card should set that beside the total."""
        return ""

    def standing(self, faces: Faces) -> tuple[int, str]:
        """What ranks this roll among others, the higher the better, and how it came about."""
        return self.outcome(faces).total, self.sum_text()

    def manner(self) -> tuple[str, ...]:
        """Tags that say how the dice were rolled, and so hide with them."""
        return ()

    def behind(self, veil: Veil) -> Self:
        return replace(self, veil=veil)

    def swapped(self, swap: Swap, path: str) -> Self:
        return replace(self, who=self.who.swapped(swap, f"{path}.who"))

    def check_in_file(self, path: str, faces: Faces, faces_path: str) -> None:
        self.who.check_in_file(f"{path}.who")
        require_within(self.costs, self.sd, f"{path}.sd")
        _check_sways(self.conditions, f"{path}.conditions")
        self.check_faces(faces, faces_path)

    def check_faces(self, faces: Faces, path: str) -> None:
        dice = self.dice
        fewest, most = (dice.count, max(dice.count, self.most_dice)) if self.needs_roll else (0, 0)
        if not fewest <= len(faces) <= most:
            raise Fault(path, f"this roll takes {fewest} dice, not {len(faces)}.")
        for place, face in enumerate(faces):
            require_within(Limits(1, dice.sides), face, f"{path}[{place}]")

    def preview(self, *, for_gm: bool) -> Result:
        """What a reader may know beforehand."""
        veil = Veil.NONE if for_gm else self.veil
        title = self.gm_title if for_gm and self.gm_title else self.title
        if veil is Veil.ROLLER:
            return Result(who=self.who, title=title, tags=self.tags)
        is_open = veil is Veil.NONE
        odds = self.odds() if is_open and self.needs_roll else None
        return Result(
            who=self.who,
            title=title,
            tags=self.tags + self.manner(),
            sd=self.sd,
            sum=self.sum_text(),
            goal=self.goal_text(veiled=not is_open),
            odds=None if odds is None else odds.as_integer_ratio(),
            verdict=Verdict.NO_ROLL if is_open and not self.needs_roll else None,
            gm_only=self.veil.value if for_gm else "",
        )

    def result(self, faces: Faces, *, for_gm: bool) -> Result:
        shown = self.preview(for_gm=for_gm)
        if not self.needs_roll:
            return replace(shown, sum="", verdict=Verdict.NO_ROLL)
        outcome = self.outcome(self.counted(faces))
        return replace(
            shown,
            dice=self.shown_dice(faces) if for_gm or self.veil is not Veil.ROLLER else (),
            needs=self.needs_text() if for_gm or self.veil is Veil.NONE else "",
            strikes_at=self.strikes_at,
            total=outcome.total,
            verdict=Verdict.SUCCESS if outcome.success else Verdict.FAILURE,
        )


def spelled(parts: Iterable[Part]) -> str:
    return " ".join(f"{signed(part.value)}\N{NO-BREAK SPACE}{part.label}" for part in parts)


def _check_sways(sways: Sways, path: str) -> None:
    most = 2 * limits.CONDITIONS  # the roller's, and the target's
    require(len(sways) <= most, path, f"has more than the limit of {most}.")
    for place, sway in enumerate(sways):
        at = f"{path}[{place}].name"
        require(clean_name(sway.name, at) == sway.name, at, "must be one line of plain text.")
