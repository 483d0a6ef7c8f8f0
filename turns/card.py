"""The one card on which everyone rolls for their place."""

from typing import Self

from msgspec.structs import replace

from campaigns.files import Swap
from campaigns.who import Who
from checks.card_text import with_numbers
from checks.cards import Face, Result
from checks.formulas import check_dice
from checks.kinds import RollKind
from checks.records import Record
from checks.terms import Veil
from rules.limits import Limits
from rules.notation import MAX_TOTAL
from turns.models import MOST_PLACES
from web.faults import require, require_within, within
from web.values import Value

MOST_DICE = 50


class Placing(Value, frozen=True, kw_only=True):
    who: Who
    dice: tuple[Face, ...]
    sum: str = ""
    total: int
    tags: tuple[str, ...] = ()
    """How the dice were rolled, such as with advantage from a condition."""
    guarded: bool = False
    """An NPC's, of which players get only the total."""
    off_stage: bool = False
    """Players never get it, even when the numbers are revealed."""
    fellows: int = 0
    """How many more share the place. Beside a roller on stage, only those on stage count."""

    def check_in_file(self) -> None:
        self.who.check_in_file()
        check_dice(self.dice, MOST_DICE)
        require_within(Limits(-MAX_TOTAL, MAX_TOTAL), self.total, "total")
        require_within(Limits(0, MOST_PLACES - 1), self.fellows, "fellows")


def order_sentence(results: tuple[Result, ...]) -> str:
    return f"{results[0].title}: {with_numbers((each.who.name, each.total) for each in results)}."


class OrderRecord(Record, frozen=True, kw_only=True, tag="order"):
    by: str
    placings: tuple[Placing, ...]

    def versions(self, *, for_gm: bool) -> list[tuple[Result, ...]]:
        shown = (each for each in self.placings if for_gm or not each.off_stage)
        return [tuple(self._placed(each, for_gm) for each in shown)]

    def sentence(self, results: tuple[Result, ...]) -> str:
        return order_sentence(results)

    def mention(self) -> str:
        return "the roll for the turn order"

    def swapped(self, swap: Swap) -> Self:
        placings = (
            replace(each, who=each.who.swapped(swap, f"placings[{at}].who"))
            for at, each in enumerate(self.placings)
        )
        return replace(self, placings=tuple(placings))

    def check_in_file(self) -> None:
        placings = self.placings
        require(len(placings) <= MOST_PLACES, "placings", f"has more than {MOST_PLACES}.")
        require(any(not each.off_stage for each in placings), "placings", "has nobody on stage.")
        for at, placing in enumerate(placings):
            with within(f"placings[{at}]"):
                placing.check_in_file()

    def _placed(self, placing: Placing, for_gm: bool) -> Result:
        title = f"Turn order, by {self.by}"
        shared = (f"and {placing.fellows} more",) if placing.fellows else ()
        result = Result(who=placing.who, title=title, tags=shared, total=placing.total)
        is_veiled = placing.guarded and not self.unveiled
        if is_veiled and not for_gm:
            return result
        return replace(
            result,
            dice=placing.dice,
            sum=placing.sum,
            tags=shared + placing.tags + ("off stage",) * placing.off_stage,
            gm_only=Veil.ROLLER.value if is_veiled and not placing.off_stage else "",
        )


ORDER_ROLL = RollKind(OrderRecord, "Turn orders", "turns/card.html", is_always_public=True)
