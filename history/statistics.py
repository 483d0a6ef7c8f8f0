"""“Are the dice fair?”, from the cards that one reader is shown and nothing else."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Campaign, Seat, Viewer
from characters.models import Character
from checks.kinds import roll_kinds
from history import digests
from history.charts import FaceChart, faces_label
from history.counts import Counts
from history.filters import Period
from history.models import Digest
from history.reading import read
from rules import fairness
from rules.fairness import Comparison, Finding, Judgement, Tally

MOST_CHARTS = 12

WORDS = {
    Judgement.TOO_FEW: "Too few",
    Judgement.FAIR: "Fair",
    Judgement.STRAY: "Fair",
    Judgement.UNUSUAL: "Unusual",
}


@dataclass(frozen=True)
class Report:
    character: Character | None
    """None for the whole campaign."""
    tally: Tally
    finding: Finding

    @property
    def word(self) -> str:
        return WORDS[self.finding.judgement]

    @property
    def sentence(self) -> str:
        dice = self.tally.dice
        match self.finding.judgement:
            case Judgement.TOO_FEW if not dice:
                return "There are no dice to count yet."
            case Judgement.TOO_FEW:
                return f"It is too early to tell from {dice} {'die' if dice == 1 else 'dice'}."
            case Judgement.FAIR:
                return f"These {dice:,} dice look fair: every count is within what chance allows."
            case Judgement.STRAY:
                return (
                    f"These {dice:,} dice look fair: a count is outside its range, "
                    "but with so much to compare, chance does that now and then."
                )
            case Judgement.UNUSUAL:
                return f"This is hard to put down to chance: {_oddity(self.finding.oddest)}."

    @property
    def allowed_successes(self) -> tuple[int, int]:
        return self.tally.successes.allowed(fairness.CHART_RISK)

    @cached_property
    def charts(self) -> list[FaceChart]:
        """The most rolled sizes, after any that the verdict names."""
        named = self._named_sides
        sizes = sorted(
            self.tally.sizes.values(), key=lambda s: (s.sides != named, -s.dice, s.sides)
        )
        return [FaceChart(size) for size in sizes[:MOST_CHARTS]]

    @property
    def telling_charts(self) -> list[FaceChart]:
        return [chart for chart in self.charts if self._is_telling(chart)]

    @property
    def thin_charts(self) -> list[FaceChart]:
        return [chart for chart in self.charts if not self._is_telling(chart)]

    def _is_telling(self, chart: FaceChart) -> bool:
        return chart.size.dice >= fairness.ENOUGH_DICE or chart.size.sides == self._named_sides

    @property
    def _named_sides(self) -> int | None:
        judgement, oddest = self.finding
        return oddest.sides if judgement is Judgement.UNUSUAL else None

    @property
    def uncharted(self) -> int:
        return max(0, len(self.tally.sizes) - MOST_CHARTS)


def reports(seat: Seat, period: Period, characters: list[Character]) -> dict[str, Report]:
    """By character key, and under "" for the campaign."""
    campaign, by_key = _counted(seat.campaign, seat.viewer, period).tallies()
    tallies = [campaign, *(by_key[character.key] for character in characters)]
    judged = zip([None, *characters], tallies, fairness.judge(tallies), strict=True)
    return {who.key if who else "": Report(who, tally, finding) for who, tally, finding in judged}


def _counted(campaign: Campaign, viewer: Viewer, period: Period) -> Counts:
    digests.catch_up(campaign)
    counts = Counts()
    fields = ["gm_counts"] if viewer.is_gm else ["public_counts", "own_counts"]
    for piece in digests.pieces(campaign, "earliest", "latest", *fields):
        if isinstance(piece, Digest):
            if period.begins_after(piece.latest) or period.ends_before(piece.earliest):
                continue
            if period.includes(piece.earliest) and period.includes(piece.latest):
                for stored in piece.counts_for(viewer):
                    counts.add(stored)
                continue
            piece = digests.entries_of(piece)
        rolls = period.narrow(piece.filter(kind__in=roll_kinds(campaign)))
        for seen in read(campaign, rolls, viewer):
            counts.count(seen)
    return counts


def _oddity(oddest: Comparison) -> str:
    often = f"{'more' if oddest.is_high else 'less'} often"
    if oddest.sides is None:
        return f"checks succeed {often} than their odds say"
    if oddest.faces is None:
        return f"the d{oddest.sides} rolls {'higher' if oddest.is_high else 'lower'} than it should"
    return f"the d{oddest.sides} shows {faces_label(oddest.faces)} {often} than it should"
