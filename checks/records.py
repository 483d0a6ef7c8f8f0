"""What is stored of a roll. Its cards, for every audience, can be drawn again from this alone."""

from collections.abc import Callable
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from campaigns.models import Audience, Campaign, Entry
from checks.cards import ROLLED_BY_GM, Card, Face, Result, Value, Verdict, Who
from checks.terms import Terms, Veil
from rules import d20
from rules.dice import Faces
from systems.d20.terms import D20Terms, SideTerms
from systems.roll_under.terms import RollUnderTerms

CheckTerms = D20Terms | RollUnderTerms
Sides = tuple[SideTerms, SideTerms]


class Record(Value, frozen=True, kw_only=True, tag_field="kind"):
    note: str = ""
    voided: bool = False
    unveiled: bool = False
    """The GM has revealed the numbers that players were not shown."""

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        """The results as first rolled, then after each correction."""
        raise NotImplementedError

    def sentence(self, results: tuple[Result, ...]) -> str:
        return results[0].sentence

    def mention(self) -> str:
        """How a notice refers to it."""
        [result] = self.card(for_gm=False).results
        return f"{result.who.name}’s {result.title}"

    def card(self, *, for_gm: bool) -> Card:
        *earlier, results = self.versions(for_gm=for_gm)
        return self._card(self.sentence(results), results, earlier=tuple(earlier))

    def blind_card(self) -> Card:
        """Only that they rolled: the same whatever came of it."""
        [seen] = self.card(for_gm=False).results
        result = Result(who=seen.who, title=seen.title, sd=seen.sd)
        return self._card(f"{seen.who.name}, {seen.title}: rolled blind.", (result,), unseen=True)

    def _result(self, terms: Terms, faces: Faces, for_gm: bool) -> Result:
        return (terms.behind(Veil.NONE) if self.unveiled else terms).result(faces, for_gm=for_gm)

    def _card(self, sentence: str, results: tuple[Result, ...], **more: Any) -> Card:
        sentence = f"Voided: {sentence}" if self.voided else sentence
        return Card(sentence=sentence, results=results, note=self.note, voided=self.voided, **more)


class CheckRecord(Record, frozen=True, kw_only=True, tag="check"):
    terms: tuple[CheckTerms, ...]
    """As rolled, then after each correction."""
    faces: Faces = ()

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        return [(self._result(terms, self.faces, for_gm),) for terms in self.terms]

    def rollers(self) -> list[tuple[Terms, Faces]]:
        return [(self.terms[-1], self.faces)]

    def corrected(self, place: int, correct: Callable[[Terms], Terms]) -> Self:
        return replace(self, terms=(*self.terms, correct(self.terms[-1])))


class ContestRecord(Record, frozen=True, kw_only=True, tag="contest"):
    terms: tuple[Sides, ...]
    faces: tuple[Faces, Faces]

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        return [self._results(sides, for_gm) for sides in self.terms]

    def sentence(self, results: tuple[Result, ...]) -> str:
        first, second = results
        winners = [result.who.name for result in results if result.verdict == Verdict.WON]
        ending = f"{winners[0]} wins" if winners else "stalemate"
        return (
            f"Contest: {first.who.name} {first.total}, {second.who.name} {second.total}, {ending}."
        )

    def mention(self) -> str:
        first, second = self.terms[-1]
        return f"the contest between {first.who.name} and {second.who.name}"

    def rollers(self) -> list[tuple[Terms, Faces]]:
        return list(zip(self.terms[-1], self.faces, strict=True))

    def corrected(self, place: int, correct: Callable[[Terms], Terms]) -> Self:
        sides = tuple(correct(t) if at == place else t for at, t in enumerate(self.terms[-1]))
        return replace(self, terms=(*self.terms, sides))

    def _results(self, sides: Sides, for_gm: bool) -> tuple[Result, ...]:
        rollers = list(zip(sides, self.faces, strict=True))
        first, second = ((terms.side, terms.counted(faces)) for terms, faces in rollers)
        winner = d20.contest(*first, *second).winner
        return tuple(
            replace(self._result(terms, faces, for_gm), verdict=_verdict(winner, place))
            for place, (terms, faces) in enumerate(rollers)
        )


def _verdict(winner: int | None, place: int) -> Verdict:
    if winner is None:
        return Verdict.STALEMATE
    return Verdict.WON if winner == place else Verdict.LOST


class DiceRecord(Record, frozen=True, kw_only=True, tag="dice"):
    """Free dice: a formula, with no verdict."""

    who: Who
    formula: str
    name: str = ""
    dice: tuple[Face, ...] = ()
    total: int
    guarded: bool = False
    """An NPC's roll, of which players get only the total."""
    on_behalf: bool = False

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        is_veiled = self.guarded and not self.unveiled
        if is_veiled and not for_gm:
            return [(Result(who=self.who, title=self.name or "dice", total=self.total),)]
        result = Result(
            who=self.who,
            title=self.name or self.formula,
            tags=(ROLLED_BY_GM,) if self.on_behalf else (),
            sum=self.formula if self.name else "",
            dice=self.dice,
            total=self.total,
            gm_only=Veil.ROLLER.value if is_veiled else "",
        )
        return [(result,)]


class SpendRecord(Record, frozen=True, kw_only=True, tag="spend"):
    """SD spent without a check."""

    who: Who
    sd: int

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        return [(Result(who=self.who, title=f"spends {self.sd} SD", sd=self.sd),)]

    def sentence(self, results: tuple[Result, ...]) -> str:
        return f"{self.who.name} spends {self.sd} SD{': ' if self.note else ''}{self.note}."

    def mention(self) -> str:
        return f"{self.who.name}’s spending of {self.sd} SD"


AnyRecord = CheckRecord | ContestRecord | DiceRecord | SpendRecord


def read(entry: Entry) -> AnyRecord:
    record: AnyRecord = msgspec.convert(entry.record, AnyRecord)
    return record


def write(entry: Entry, record: Record) -> Entry:
    """Puts the record on an entry, with the GM's card and, if they get less, the players'."""
    full = record.card(for_gm=True)
    seen = record.blind_card() if entry.audience == Audience.BLIND else record.card(for_gm=False)
    entry.record = msgspec.to_builtins(record)
    entry.kind = entry.record["kind"]
    entry.facts = msgspec.to_builtins(full)
    entry.player_facts = None if seen == full else msgspec.to_builtins(seen)
    return entry


def post(
    campaign: Campaign, record: Record, audience: str = Audience.PUBLIC, seat_id: int | None = None
) -> Entry:
    entry = write(Entry(campaign=campaign, audience=audience, seat_id=seat_id), record)
    entry.save()
    return entry
