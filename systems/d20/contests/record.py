"""A contest in the feed."""

from msgspec.structs import replace

from checks.card_text import with_numbers
from checks.cards import Result, Verdict
from checks.kinds import RollKind
from checks.records import Correctable
from rules import d20
from rules.dice import Faces
from systems.d20.terms import SideTerms
from web.faults import require

Sides = tuple[SideTerms, SideTerms]


class ContestRecord(Correctable, frozen=True, kw_only=True, tag="contest"):
    terms: tuple[Sides, ...]
    faces: tuple[Faces, Faces]

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        return [self._results(sides, for_gm) for sides in self.terms]

    def sentence(self, results: tuple[Result, ...]) -> str:
        winners = [result.who.name for result in results if result.verdict == Verdict.WON]
        ending = f"{winners[0]} wins" if winners else "stalemate"
        totals = with_numbers((result.who.name, result.total) for result in results)
        return f"Contest: {totals}, {ending}."

    def mention(self) -> str:
        first, second = self.terms[-1]
        return f"the contest between {first.who.name} and {second.who.name}"

    def check_in_file(self) -> None:
        for path, side in self.terms_by_path().items():
            require(not side.waived, f"{path}.waived", "a contest is always rolled.")
        super().check_in_file()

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


class ContestKind(RollKind):
    buttons = "d20/contests/buttons.html"


CONTEST = ContestKind(ContestRecord, "Contests", "d20/contests/entry.html", is_always_public=True)
