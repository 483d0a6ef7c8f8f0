"""What the GM chose for a rest. The campaign keeps the last, for next time."""

import msgspec

from campaigns.models import Campaign
from characters.models import Character, UsualRest
from rules.counters import Counter
from rules.limits import Limits
from web.text import same_name
from web.values import Value

SOME_SD = Limits(1, 99)


class Rest(Value, frozen=True, kw_only=True):
    left_out: tuple[str, ...] = ()
    """The party members who do not rest, so that a newcomer does."""
    npcs: tuple[str, ...] = ()
    first_counter: bool = True
    other_counters: tuple[str, ...] = ()
    """By name, since each character's has a key of its own."""
    sd: bool = True
    sd_amount: int | None = None
    """None for a full pool."""
    conditions: bool = True

    def includes(self, character: Character) -> bool:
        if character.is_npc:
            return character.key in self.npcs
        return character.key not in self.left_out

    def counters_of(self, character: Character) -> list[Counter]:
        return [
            counter
            for place, counter in enumerate(refillable(character))
            if (self._names(counter) if place else self.first_counter) and not counter.is_blank
        ]

    def _names(self, counter: Counter) -> bool:
        return any(same_name(name, counter.name) for name in self.other_counters)


def refillable(character: Character) -> list[Counter]:
    return [counter for counter in character.counters if not counter.is_number]


def last_rest(campaign: Campaign) -> Rest:
    kept = UsualRest.objects.filter(campaign=campaign).first()
    return msgspec.convert(kept.terms, Rest) if kept else Rest()


def remember(campaign: Campaign, rest: Rest) -> None:
    terms = msgspec.to_builtins(rest)
    UsualRest.objects.update_or_create(campaign=campaign, defaults={"terms": terms})
