"""A check: d20 plus a bonus, against a DC."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from ..dice import Faces, Outcome
from ..limits import Limits
from .abilities import SCORES, untargeted_dc
from .effort import SD, Effort

DCS = Limits(0, 99)
DC_SHIFTS = Limits(-50, 50)


@dataclass(frozen=True, kw_only=True)
class Check(Effort):
    """Untargeted or uncontested without `target_score`. The GM may set the DC, move it, or both."""

    target_score: int | None = None
    sd_cost: int = 0
    crafting: bool = False
    set_dc: int | None = None
    dc_shift: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        SD.require("sd_cost", self.sd_cost)
        DC_SHIFTS.require("dc_shift", self.dc_shift)
        if self.target_score is not None:
            SCORES.require("target_score", self.target_score)
        if self.set_dc is not None:
            DCS.require("set_dc", self.set_dc)
        if self.boost and not self.house.boost_any_check:
            raise ValueError("only a contest can be boosted, unless the house rule allows it")

    @property
    def sd_spent(self) -> int:
        return super().sd_spent + self.sd_cost

    @property
    def strain(self) -> int:
        return 0 if self.crafting else super().strain

    @property
    def useful_boost(self) -> int:
        return SD.high if self.crafting else max(0, super().useful_boost - self.sd_cost)

    @property
    def base_dc(self) -> int:
        if self.set_dc is not None:
            return self.set_dc
        return untargeted_dc(self.score) if self.target_score is None else self.target_score

    @cached_property
    def dc(self) -> int:
        return self.base_dc + self.dc_shift + self.strain

    def odds(self) -> Fraction:
        return _odds(self)

    def resolve(self, faces: Faces) -> Outcome:
        return Outcome(self.total(faces), self._succeeds(faces))

    def _succeeds(self, faces: Faces) -> bool:
        face = self.kept(faces)
        if self.house.naturals_decide and face in (1, 20):
            return face == 20
        return face + self.bonus >= self.dc


@lru_cache(maxsize=4096)
def _odds(check: Check) -> Fraction:
    """Counted once, as a table makes the same few checks over and over."""
    return check.dice.odds(check._succeeds)
