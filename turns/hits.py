"""What an NPC has hit during its turn, for Apply and next."""

from collections.abc import Collection, Iterator
from typing import Any

from campaigns import feed
from campaigns.models import Entry, Seat, Viewer
from campaigns.who import Who
from characters.models import Character
from checks.cards import Card, Mark
from checks.moves.applying import apply_marks
from rules.counters import change_for
from rules.turns import Names, Strike
from turns.fight import Fight
from turns.models import keep_order, order_of
from web.values import Value


class Hit(Value, frozen=True, kw_only=True):
    roll: str
    mark: Mark
    amount: int
    heals: bool

    @property
    def token(self) -> str:
        return f"{self.roll}.{self.mark.who.key}"


def note_strike(character: Character, entry: Entry, targets: Names, **_: Any) -> None:
    """A miss is noted too, since the GM may correct it."""
    order = order_of(character.campaign)
    if order and character.key in order.acting:
        strike = Strike(character.key, entry.key, targets)
        keep_order(character.campaign, order.struck(strike))
        character.campaign.mark_changed()


def open_hits(fight: Fight, gm: Viewer) -> list[Hit]:
    """Those of the one at hand that nobody has applied, undone or voided."""
    turn = fight.order.turn
    aimed = {each.roll: each.at for each in turn.strikes if each.who == turn.who}
    hits: list[Hit] = []
    for entry in fight.campaign.entries.filter(key__in=aimed).order_by("pk") if aimed else ():
        seen = feed.see(fight.campaign, entry, gm)
        if seen and isinstance(seen.facts, Card) and not seen.facts.voided:
            targets = [fight.cast[key] for key in aimed[entry.key] if key in fight.cast]
            hits += _hits(entry.key, seen.facts, targets)
    return hits


def apply_hits(seat: Seat, fight: Fight, shown: Collection[str]) -> None:
    """Only those that the button showed. One that was dealt with meanwhile is left alone."""
    due = [hit for hit in open_hits(fight, seat.viewer) if hit.token in shown]
    for roll, heals in {hit.roll: hit.heals for hit in due}.items():
        apply_marks(seat, roll, [hit.mark.token for hit in due if hit.roll == roll], heals=heals)


def _hits(roll: str, card: Card, targets: list[Character]) -> Iterator[Hit]:
    marks, amount = {mark.who.key: mark for mark in card.marks}, abs(change_for(card.amount))
    for target in targets:
        mark, counter = marks.get(target.key, Mark(who=Who.of(target))), target.first_counter
        is_hit = card.takes_anyone or target.key in marks
        if is_hit and not mark.turn and counter and not counter.is_blank:
            yield Hit(roll=roll, mark=mark, amount=amount, heals=card.heals)
