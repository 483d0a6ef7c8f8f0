"""What the feed shows of a roll. A card holds only what its reader may know."""

from collections.abc import Iterator

from django.db import models
from msgspec.structs import replace

from campaigns.who import NPC_COLOUR, Who
from web.values import Value

ROLLED_BY_GM = "rolled by the GM"
TYPED = "typed dice"
VOIDED, CORRECTED = "voided", "corrected"
FATE_FACES = {-1: "−", 0: "0", 1: "+"}


class Verdict(models.TextChoices):
    SUCCESS = "success", "Success"
    FAILURE = "failure", "Failure"
    NO_ROLL = "no_roll", "No roll needed"
    WON = "won", "Wins"
    LOST = "lost", "Loses"
    STALEMATE = "stalemate", "Stalemate"


class Face(Value, frozen=True, kw_only=True):
    sides: int
    face: int
    kept: bool = True
    counts_as: str = ""
    """For a Fate die, or one raised to a minimum."""
    opens: str = ""
    """The term of a formula that begins with this die."""

    @property
    def is_fate(self) -> bool:
        return self.counts_as in FATE_FACES.values()


class Result(Value, frozen=True, kw_only=True):
    """One roller's part in a card or, before there are dice, a preview of it."""

    who: Who
    title: str
    tags: tuple[str, ...] = ()
    sd: int = 0
    priced: bool = False
    """The GM named a fee for it, perhaps of nothing."""
    dice: tuple[Face, ...] = ()
    sum: str = ""
    goal: str = ""
    needs: str = ""
    """The end of the goal, where the card sets that beside the total: “under 14”."""
    strikes_at: str = ""
    """Whom an NPC's attack or spell, or anyone's by formula, is aimed at."""
    odds: tuple[int, int] | None = None
    total: int | None = None
    verdict: Verdict | None = None
    gm_only: str = ""
    """On the GM's copy: the `Veil` that players see it through."""
    by_formula: bool = False
    """Its sum names its own dice, in place of the system's."""
    repeated: bool = False
    """One of several like rolls, at nobody."""

    @property
    def is_npc(self) -> bool:
        """With no sheet, the system's check is a passer-by's, and a formula is a member's own."""
        is_passer_by = self.verdict and not self.by_formula
        return self.who.colour == NPC_COLOUR and bool(self.who.key or is_passer_by)

    @property
    def goal_reasons(self) -> str:
        return self.goal.removesuffix(self.needs).removesuffix(": ")

    @property
    def verdict_text(self) -> str:
        """An enemy's success is none of the party's, so it says what happened to whom."""
        if self.strikes_at and self.verdict in (Verdict.SUCCESS, Verdict.FAILURE):
            did = "Hits" if self.verdict == Verdict.SUCCESS else "Misses"
            return f"{did} {self.strikes_at}" if self.is_npc else self.hit_or_miss
        return str(self.verdict.label) if self.verdict else ""

    @property
    def hit_or_miss(self) -> str:
        """On a row that names its target."""
        words = {} if self.repeated else {Verdict.SUCCESS: "Hit", Verdict.FAILURE: "Miss"}
        return words.get(self.verdict, str(self.verdict.label)) if self.verdict else ""

    @property
    def ending(self) -> str:
        """Such as “: 17, success”, or nothing."""
        return self.ending_in(self.hit_or_miss if self.strikes_at else self.verdict_text)

    def ending_in(self, verdict: str) -> str:
        outcome = [] if self.total is None else [str(self.total)]
        outcome += [verdict.lower()] if verdict else []
        return f": {', '.join(outcome)}" if outcome else ""

    @property
    def sentence(self) -> str:
        return f"{self.who.name}, {self.title}{self.ending}."


class Mark(Value, frozen=True, kw_only=True):
    """Someone whom a roll can be applied to, or has been."""

    who: Who
    turn: int = 0
    moved: str = ""
    """Such as “HP 10 → 3”, while it is applied."""
    half: bool = False

    @property
    def token(self) -> str:
        """What a button sends, so that it acts only on what it showed."""
        return f"{self.who.key}.{self.turn}"

    @staticmethod
    def key_in(token: str) -> str:
        return token.partition(".")[0]


def numbered_rolls(count: int) -> tuple[Who, ...]:
    """In place of targets, for the rows of a roll that is repeated."""
    return tuple(Who(name=f"Roll {place + 1}") for place in range(count))


class Card(Value, frozen=True, kw_only=True):
    sentence: str
    results: tuple[Result, ...]
    note: str = ""
    earlier: tuple[tuple[Result, ...], ...] = ()
    """The results before each correction."""
    voided: bool = False
    unseen: bool = False
    """The roller's copy of a blind roll."""
    superseded: bool = False
    title: str = ""
    targets: tuple[Who, ...] = ()
    """With several, each result is against one or is a repeat, and `title` heads them all."""
    effect: Result | None = None
    spare_effect: Result | None = None
    """One that a correction has left with no hit. It is not shown, but its dice were rolled."""
    heals: bool = False
    marks: tuple[Mark, ...] = ()
    takes_anyone: bool = False
    """It can be applied to a character who is picked then."""

    @property
    def result(self) -> Result:
        """The only one, but in a contest or with several targets."""
        return self.results[0]

    @property
    def amount(self) -> int:
        """The total that Apply works from."""
        return (self.effect or self.result).total or 0

    @property
    def heading(self) -> Result:
        """What the rows of several targets have in common."""
        first = self.result
        if not self.targets:
            return first
        return replace(
            first,
            title=self.title,
            tags=tuple(tag for tag in first.tags if all(tag in r.tags for r in self.results)),
            sum=first.sum if all(r.sum == first.sum for r in self.results) else "",
            goal=first.goal if all(r.goal == first.goal for r in self.results) else "",
        )

    @property
    def rows(self) -> Iterator[tuple[Who, Result, Mark | None]]:
        """Each target's result, less what the heading says."""
        shared, marks = self.heading, {mark.who.key: mark for mark in self.marks}
        for target, result in zip(self.targets, self.results, strict=True):
            own = replace(
                result,
                tags=tuple(tag for tag in result.tags if tag not in shared.tags),
                sum="" if shared.sum else result.sum,
                goal="" if shared.goal else result.goal,
            )
            yield target, own, marks.get(target.key)

    @property
    def moved_without_a_row(self) -> list[Mark]:
        return [] if self.targets else [mark for mark in self.marks if mark.moved]

    @property
    def as_first_rolled(self) -> tuple[Result, ...]:
        """Every die of the card, once."""
        effects = filter(None, [self.effect, self.spare_effect])
        return (*(self.earlier[0] if self.earlier else self.results), *effects)

    @property
    def is_correctable(self) -> bool:
        first = self.result
        return bool((first.verdict or first.by_formula) and first.dice) and not self.voided

    @property
    def has_hidden_numbers(self) -> bool:
        return any(result.gm_only for result in self.results)

    def is_corrected(self, place: int) -> bool:
        """In a contest, a side whose verdict merely followed from the other's correction is not."""
        if not self.earlier:
            return False
        changed = [
            any(replace(version[at], verdict=now.verdict) != now for version in self.earlier)
            for at, now in enumerate(self.results)
        ]
        # A reader who sees no change is not told whose hidden numbers it was in.
        return changed[place] or not any(changed)
