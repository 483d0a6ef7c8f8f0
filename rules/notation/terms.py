"""One group of like dice, such as `4d6kh3[fire]`, before and after it is rolled."""

from dataclasses import dataclass

from .modifiers import Modifier
from .pool import Cup, Pool, RolledDie


@dataclass(frozen=True)
class RolledTerm:
    text: str
    label: str
    dice: tuple[RolledDie, ...]

    @property
    def total(self) -> int:
        return sum(die.value for die in self.dice if die.kept)


@dataclass(frozen=True)
class Term:
    count: int
    sides: int
    fate: bool
    position: int
    modifiers: tuple[Modifier, ...] = ()
    label: str = ""

    @property
    def text(self) -> str:
        return f"{self.count}d{'F' if self.fate else self.sides}{''.join(map(str, self.modifiers))}"

    def roll(self, cup: Cup) -> RolledTerm:
        pool = Pool(cup, self.sides, fate=self.fate, position=self.position)
        for _ in range(self.count):
            pool.draw()
        for modifier in self.modifiers:
            modifier.apply(pool)
        return RolledTerm(self.text, self.label, tuple(pool.dice))
