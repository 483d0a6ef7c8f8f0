"""What every kind of roll shares as an entry. Its content is a `Record`, and its facts a `Card`."""

from collections.abc import Iterable
from typing import Any

from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from campaigns.files import A_ROLL, Swap
from campaigns.kinds import Cells, Kind, kinds_of
from campaigns.models import Audience, Campaign, Entry, Viewer
from campaigns.panels import Board
from checks import card_text
from checks.by_formula.terms import FormulaTerms
from checks.cards import CORRECTED, VOIDED, Card
from checks.offers import Offer, offer_for
from checks.records import CheckRecord, Record
from checks.systems import any_terms, system_of
from web.faults import require, within

A_CHECK, A_VOIDED_ROLL = "a check", "a voided roll"


class RollKind(Kind[Record, Card]):
    facts = Card
    buttons = "checks/entries/buttons.html"
    file_field = "roll"
    has_free_text = False

    def __init__(
        self,
        record: type[Record],
        label: str,
        template: str = "checks/entries/roll.html",
        *,
        is_always_public: bool = False,
    ) -> None:
        self.name, self.record = str(record.__struct_config__.tag), record
        self.label, self.template, self.is_always_public = label, template, is_always_public

    def content_type(self) -> Any:
        return self.record

    def facts_of(self, content: Record) -> Card:
        return content.card(for_gm=True)

    def player_facts_of(self, content: Record, audience: str) -> Card:
        return content.blind_card() if audience == Audience.BLIND else content.card(for_gm=False)

    def css_class(self, facts: Card, audience: str) -> str:
        marks = {
            "npc-roll": all(result.is_npc for result in facts.results),
            "voided": facts.voided,
            "hushed": audience != Audience.PUBLIC,
        }
        return " ".join(["roll", *filter(marks.get, marks)])

    def offer(self, facts: Card, viewer: Viewer, board: Board) -> Offer:
        return offer_for(facts, viewer, board)

    def words(self, facts: Card) -> Iterable[str]:
        return card_text.words(facts)

    def matches(self, facts: Card, character: str, verdict: str) -> bool:
        """In a contest, the character and the verdict must be those of the same side."""
        return any(
            character in ("", result.who.key)
            and (
                verdict in ("", VOIDED if facts.voided else result.verdict)
                or (verdict == CORRECTED and facts.is_corrected(place))
            )
            for place, result in enumerate(facts.results)
        )

    def csv_rows(self, facts: Card) -> Iterable[Cells]:
        return card_text.csv_rows(facts)

    def markdown(self, facts: Card) -> str:
        return card_text.markdown(facts)

    def swapped(self, content: Record, swap: Swap) -> Record:
        applied = (each.swapped(swap, f"applied[{at}]") for at, each in enumerate(content.applied))
        return replace(content.swapped(swap), applied=tuple(applied))

    def check_in_file(self, content: Record, campaign: Campaign) -> None:
        content.check_in_file()
        require(content.voided or not content.superseded, "superseded", "only a voided roll is.")
        require(content.may_be_applied or not content.applied, "applied", "must be left out.")
        are_distinct = len({each.who.key for each in content.applied}) == len(content.applied)
        require(are_distinct, "applied", "names a character twice.")
        for at, each in enumerate(content.applied):
            with within(f"applied[{at}]"):
                each.check_in_file()

    def traits(self, content: Record) -> tuple[str, ...]:
        return (A_ROLL, A_VOIDED_ROLL) if content.voided else (A_ROLL,)


class SystemRollKind(RollKind):
    """Its terms are a formula's, or those of the campaign's system."""

    def content_type(self) -> Any:
        return self.record[any_terms()]  # type: ignore[index]

    def check_in_file(self, content: Any, campaign: Campaign) -> None:
        for path, terms in content.terms_by_path().items():
            is_own = isinstance(terms, system_of(campaign).terms | FormulaTerms)
            require(is_own, f"{path}.type", "is not this campaign’s system.")
        super().check_in_file(content, campaign)


class CheckKind(SystemRollKind):
    def traits(self, content: Record) -> tuple[str, ...]:
        return (*super().traits(content), A_CHECK)


CHECK = CheckKind(CheckRecord, "Checks")


def roll_kinds(campaign: Campaign) -> dict[str, RollKind]:
    kinds = kinds_of(campaign.system)
    return {name: kind for name, kind in kinds.items() if isinstance(kind, RollKind)}


def roll_entry(campaign: Campaign, key: str) -> Entry:
    """It does not ask who may see it."""
    return get_object_or_404(campaign.entries, key=key, kind__in=roll_kinds(campaign))


def record_in(campaign: Campaign, entry: Entry) -> Record:
    return roll_kinds(campaign)[entry.kind].read(entry.facts, entry.record)


def rewrite(campaign: Campaign, entry: Entry, record: Record) -> None:
    roll_kinds(campaign)[entry.kind].write(entry, record).save()
