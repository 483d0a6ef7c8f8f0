from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from campaigns.models import Campaign
from characters.rests.rest import SOME_SD, Rest, last_rest, refillable
from rules.counters import Counter
from web.fields import Choices, Form, Number
from web.refusals import Refused
from web.text import listed, tidy

FIRST, SD, CONDITIONS, NAMED = "first", "sd", "conditions", "counter:"


class RestForm(Form):
    """It opens as the last rest was, or with just `only` resting."""

    characters = Choices(label="Who rests")
    restores = Choices(label="What it restores")
    amount = Number(SOME_SD, label="SD", help_text="Leave it blank to restore them in full.")

    def __init__(self, campaign: Campaign, data: Any = None, only: str = "") -> None:
        super().__init__(data, auto_id="tool-%s")
        cast, last, self._has_sd = campaign.characters, last_rest(campaign), campaign.game.has_sd
        # Whoever was listed may have left the stage since.
        asked_for = (
            Q(key__in=[*map(tidy, data.getlist("characters"))]) if data else Q(key=tidy(only))
        )
        here = list((cast.at_hand() | cast.in_play().filter(asked_for)).order_by("is_npc", "pk"))
        self.offer("characters", [(each.key, each.listed_name) for each in here])
        self._restores = dict(self._restorable([refillable(each) for each in here]))
        self.offer("restores", self._restores.items())
        if not self._has_sd:
            del self.fields["amount"]
        ticks = {FIRST: last.first_counter, SD: last.sd, CONDITIONS: last.conditions}
        ticks |= {NAMED + name: True for name in last.other_counters}
        self.initial = {
            "characters": [only] if only else [each.key for each in here if last.includes(each)],
            "restores": [tick for tick in self._restores if ticks.get(tick)],
            "amount": last.sd_amount,
        }

    def rest(self) -> Rest:
        data = self.valid()
        ticks = data["restores"]
        if data.get("amount") and SD not in ticks:
            raise Refused("Tick Source Dice too, or leave this blank.", "amount")
        return Rest(
            first_counter=FIRST in ticks or FIRST not in self._restores,
            other_counters=tuple(t.removeprefix(NAMED) for t in ticks if t.startswith(NAMED)),
            sd=SD in ticks,
            sd_amount=data.get("amount"),
            conditions=CONDITIONS in ticks,
        )

    def _restorable(self, sheets: list[list[Counter]]) -> list[tuple[str, str]]:
        def names(counters: Iterable[Counter]) -> list[str]:
            return list({each.name.casefold(): each.name for each in counters}.values())

        first = names(counters[0] for counters in sheets if counters)
        others = names(each for counters in sheets for each in counters[1:])
        return [
            *([(FIRST, listed(first))] if first else []),
            *((NAMED + name, name) for name in others),
            *[(SD, "Source Dice")] * self._has_sd,
            (CONDITIONS, "End conditions"),
        ]
