"""What is stored of a roll. Its cards, for every audience, can be drawn again from this alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from msgspec.structs import asdict, replace

from campaigns import feed
from campaigns.files import Swap
from campaigns.kinds import kinds_of
from campaigns.models import Audience, Campaign, Entry
from campaigns.who import Who
from checks.cards import Card, Mark, Result
from checks.effects import Applied
from checks.terms import Terms, Veil
from rules.dice import Faces
from web.faults import require
from web.values import Value

T = TypeVar("T", bound=Terms)


class Record(Value, frozen=True, kw_only=True, tag_field="kind"):
    note: str = ""
    voided: bool = False
    unveiled: bool = False
    """The GM has revealed the numbers that players were not shown."""
    superseded: bool = False
    """It was voided and called for again, so it can never stand."""
    applied: tuple[Applied, ...] = ()

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        """The results as first rolled, then after each correction."""
        raise NotImplementedError

    def swapped(self, swap: Swap) -> Self:
        raise NotImplementedError

    def renamed(self, names: Mapping[str, str]) -> Self:
        """With these names for the characters of these keys, wherever it holds a `Who`."""

        def walk(part: Any) -> Any:
            if isinstance(part, Who):
                return replace(part, name=names.get(part.key, part.name))
            if isinstance(part, Value):
                return replace(part, **{name: walk(each) for name, each in asdict(part).items()})
            return tuple(map(walk, part)) if type(part) is tuple else part

        record: Self = walk(self)
        return record

    def check_in_file(self) -> None:
        raise NotImplementedError

    def sentence(self, results: tuple[Result, ...]) -> str:
        return results[0].sentence

    def mention(self) -> str:
        """How a notice refers to it."""
        heading = self.card(for_gm=False).heading
        return f"{heading.who.name}’s {heading.title}"

    def card(self, *, for_gm: bool) -> Card:
        *earlier, results = self.versions(for_gm=for_gm)
        return self._card(self.sentence(results), results, earlier=tuple(earlier))

    def blind_card(self) -> Card:
        """Only that they rolled: the same whatever came of it."""
        return self._blind(self.card(for_gm=False).result)

    @property
    def may_be_applied(self) -> bool:
        return False

    def reaches(self, who: Who) -> bool:
        """Whether it may stay applied to them."""
        return self.may_be_applied

    def with_applied(self, changes: Iterable[Applied]) -> Self:
        by_key = {each.who.key: each for each in (*self.applied, *changes)}
        return replace(self, applied=tuple(by_key.values()))

    def _marks(self, hit: Sequence[Who], for_gm: bool, takes_anyone: bool) -> tuple[Mark, ...]:
        """For players, an NPC's stays as it was before anything was applied."""
        marks = {who.key: Mark(who=who) for who in hit}
        for each in self.applied:
            is_open = each.moved or takes_anyone or each.who.key in marks
            if is_open and (for_gm or not each.is_npc):
                moved = str(each.moved or "")
                marks[each.who.key] = Mark(
                    who=each.who, turn=each.turn, moved=moved, half=each.half
                )
        return tuple(marks.values())

    def _blind(self, seen: Result, title: str = "") -> Card:
        result = Result(who=seen.who, title=title or seen.title, sd=seen.sd)
        return self._card(f"{seen.who.name}, {result.title}: rolled blind.", (result,), unseen=True)

    def _result(self, terms: Terms, faces: Faces, for_gm: bool) -> Result:
        return (terms.behind(Veil.NONE) if self.unveiled else terms).result(faces, for_gm=for_gm)

    def _card(self, sentence: str, results: tuple[Result, ...], **more: Any) -> Card:
        sentence = f"Voided: {sentence}" if self.voided else sentence
        more |= {"voided": self.voided, "superseded": self.superseded}
        return Card(sentence=sentence, results=results, note=self.note, **more)


Versions = Sequence[Sequence[Terms]]
Corrections = dict[int, Callable[[Terms], Terms]]
"""By row: what makes its new terms of its present ones."""


class Correctable(Record, frozen=True, kw_only=True):
    """A roll whose terms the GM can change, keeping its dice. Each target or side has a row."""

    terms: tuple[Any, ...]
    """Those of each row: as rolled, then after each correction."""
    faces: tuple[Any, ...] = ()

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        versions, faces = self._by_row()
        return [
            tuple(self._result(*row, for_gm) for row in zip(version, faces, strict=True))
            for version in versions
        ]

    def rollers(self) -> list[tuple[Terms, Faces]]:
        versions, faces = self._by_row()
        return list(zip(versions[-1], faces, strict=True))

    def corrected(self, corrections: Corrections) -> Self:
        versions, _ = self._by_row()
        rows = enumerate(versions[-1])
        latest = [corrections[row](terms) if row in corrections else terms for row, terms in rows]
        return self._with_terms([*versions, latest])

    def terms_by_path(self) -> dict[str, Terms]:
        """Of every version, by their place in a file."""
        return {
            f"terms[{at}]{self._index(row)}": terms
            for at, version in enumerate(self._by_row()[0])
            for row, terms in enumerate(version)
        }

    def swapped(self, swap: Swap) -> Self:
        swapped = (terms.swapped(swap, path) for path, terms in self.terms_by_path().items())
        return self._with_terms([[next(swapped) for _ in each] for each in self._by_row()[0]])

    def check_in_file(self) -> None:
        versions, faces = self._by_row()
        require(versions, "terms", "must not be empty.")
        for at, version in enumerate(versions):
            is_whole = len(version) == len(faces)
            require(is_whole, f"terms[{at}]", "must have one for each row of faces.")
            for row, terms in enumerate(version):
                index = self._index(row)
                terms.check_in_file(f"terms[{at}]{index}", faces[row], f"faces{index}")

    def _by_row(self) -> tuple[Versions, Sequence[Faces]]:
        return self.terms, self.faces

    def _with_terms(self, versions: Versions) -> Self:
        return replace(self, terms=tuple(map(tuple, versions)))

    def _index(self, row: int) -> str:
        return f"[{row}]"


class CheckRecord(Correctable, Generic[T], frozen=True, kw_only=True, tag="check"):
    """It has one row, which is stored bare."""

    terms: tuple[T, ...]
    faces: Faces = ()

    def _by_row(self) -> tuple[Versions, Sequence[Faces]]:
        return [[terms] for terms in self.terms], [self.faces]

    def _with_terms(self, versions: Versions) -> Self:
        return replace(self, terms=tuple(terms for [terms] in versions))

    def _index(self, row: int) -> str:
        return ""


def post(
    campaign: Campaign, record: Record, audience: str = Audience.PUBLIC, seat_id: int | None = None
) -> Entry:
    """A record's tag names its kind of entry."""
    kind = kinds_of(campaign.system)[str(record.__struct_config__.tag)]
    return feed.append(campaign, kind, record, audience=audience, seat_id=seat_id)
