"""A session as it is told: what mattered, in order, and the rest folded."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import groupby

from django.template.defaultfilters import pluralize

from campaigns.feed import Seen
from campaigns.notices import NoticeKind
from characters.falls import FallFacts
from checks.card_text import with_numbers
from checks.cards import Card
from history.recap.choices import called_rolls_in, choices_in
from history.recap.falls import last_blows, without_undone_falls
from history.recap.sessions import Session
from history.systems import history_of
from scenes.heading import HEADING, Opening
from turns.card import ORDER_ROLL


@dataclass(frozen=True)
class Fold:
    """Routine rolls and notices that follow one another."""

    sentences: list[str]
    rolls: int

    def __str__(self) -> str:
        if self.rolls:
            return f"{self.rolls:,} routine roll{pluralize(self.rolls)}"
        return f"{len(self.sentences):,} notice{pluralize(len(self.sentences))}"


class Story:
    def __init__(self, session: Session) -> None:
        self._session, self._system = session, history_of(session.campaign)
        self._names: dict[str, str] = {}
        self._spent = Counter[str]()
        self._fallen: dict[str, None] = {}
        self._telling = last_blows(session) | called_rolls_in(session)
        self._choices = choices_in(session)

    def tell(self, entries: Iterable[Seen]) -> Iterator[Seen | Fold]:
        entries = without_undone_falls(self._session, entries)
        for matters, run in groupby(map(self._noting, self._unhidden(entries)), key=self._is_told):
            if matters:
                yield from run
            else:
                folded = [(seen.facts.sentence, isinstance(seen.facts, Card)) for seen in run]
                yield Fold([said for said, _ in folded], sum(is_roll for _, is_roll in folded))

    @property
    def totals(self) -> dict[str, str]:
        """Of all that has been told."""
        spent = with_numbers((self._names[who], sd) for who, sd in self._spent.most_common())
        totals = {"SD spent": spent, "Went down": ", ".join(self._fallen)}
        return {label: text for label, text in totals.items() if text}

    def _unhidden(self, entries: Iterable[Seen]) -> Iterator[Seen]:
        """A hidden title still ends the scene before it."""
        for seen in entries:
            if self._choices.get(seen.entry.pk, True):
                yield seen
            elif seen.kind is HEADING:
                untitled = HEADING.write(copy(seen.entry), Opening())
                yield Seen(untitled, HEADING, HEADING.facts_of(Opening()))

    def _is_told(self, seen: Seen) -> bool:
        return seen.entry.pk in self._choices or self.matters(seen)

    def matters(self, seen: Seen) -> bool:
        entry, kind, card = seen
        if not isinstance(card, Card):
            return not isinstance(kind, NoticeKind)
        if card.voided or kind is ORDER_ROLL:
            return False
        if card.note or entry.pk in self._telling:
            return True
        return any(map(self._system.matters, card.results))

    def _noting(self, seen: Seen) -> Seen:
        facts = seen.facts
        if isinstance(facts, FallFacts):
            self._fallen |= dict.fromkeys(who.name for who in facts.down)
        elif isinstance(facts, Card) and not facts.voided:
            for result in facts.results:
                if result.sd:
                    who = result.who.key or result.who.name
                    self._names[who] = result.who.name
                    self._spent[who] += result.sd
        return seen
