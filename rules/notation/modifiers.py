"""What each dice modifier does to a pool, and how it is written back."""

from dataclasses import dataclass

from .pool import Pool


@dataclass(frozen=True)
class Keep:
    count: int
    highest: bool

    def __str__(self) -> str:
        return f"{'kh' if self.highest else 'kl'}{self.count}"

    def apply(self, pool: Pool) -> None:
        for index in pool.ranked(highest_first=self.highest)[self.count :]:
            pool.discard(index)


@dataclass(frozen=True)
class Drop:
    count: int
    highest: bool

    def __str__(self) -> str:
        return f"{'dh' if self.highest else 'dl'}{self.count}"

    def apply(self, pool: Pool) -> None:
        for index in pool.ranked(highest_first=self.highest)[: self.count]:
            pool.discard(index)


@dataclass(frozen=True)
class Explode:
    face: int
    on_highest: bool

    def __str__(self) -> str:
        return "!" if self.on_highest else f"e{self.face}"

    def apply(self, pool: Pool) -> None:
        owed = len(pool.showing(self.face))
        while owed:
            if pool.draw().face != self.face:
                owed -= 1


@dataclass(frozen=True)
class Reroll:
    face: int
    once: bool

    def __str__(self) -> str:
        return f"{'ro' if self.once else 'rr'}{self.face}"

    def apply(self, pool: Pool) -> None:
        for index in pool.showing(self.face):
            pool.discard(index)
            while pool.draw().face == self.face and not self.once:
                pool.discard(-1)


@dataclass(frozen=True)
class Minimum:
    value: int

    def __str__(self) -> str:
        return f"mi{self.value}"

    def apply(self, pool: Pool) -> None:
        for index in pool.kept():
            pool.count_as(index, max(pool.dice[index].value, self.value))


Modifier = Keep | Drop | Explode | Reroll | Minimum
