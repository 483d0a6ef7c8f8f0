from typing import Any

from campaigns.models import Campaign
from checks.picks import PickField
from rules import d20
from systems.d20.attempt import D20Attempt
from systems.d20.declaration import D20Ruling
from systems.d20.fields import cast_choices
from systems.d20.roll_forms import EffortForm
from web.fields import Choice, Form, Line, Number, Segments, named
from web.refusals import Refused


class ContestForm(Form):
    first = Choice(label="Who starts it", required=True)
    target = Choice(label="Against", required=True)
    ability = Choice(named(d20.ABILITIES), label="Suggested ability", required=True)
    note = Line(label="What for (optional)", required=False)
    fee = Choice(
        [("", "No fee"), *((str(fee), f"{fee} SD") for fee in range(1, d20.FEES.high + 1))],
        label="Social fee for the one who starts it",
        initial="",
        widget=Segments,
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, auto_id="tool-%s")
        cast = cast_choices(campaign, on_stage=True)
        self.offer("first", cast)
        self.offer("target", cast)
        self.initial["target"] = cast[-1][0] if cast else ""

    def attempt(self) -> D20Attempt:
        data = self.valid()
        if data["fee"] and data["ability"] != d20.SOCIAL_ABILITY:
            raise Refused(f"Only a contest of {d20.SOCIAL_ABILITY} can cost a fee.", "ability")
        return D20Attempt(
            ability=data["ability"],
            target=data["target"],
            contest=True,
            note=data["note"],
            ruling=D20Ruling(fee=int(data["fee"]) if data["fee"] else None),
        )


class BidForm(EffortForm):
    """One side of a contest."""

    pick = PickField(d20.ABILITIES, label="Roll with")
    score = Number(d20.SCORES, label="Their score, if blank")

    def bid(self) -> D20Attempt:
        data = self.valid()
        return D20Attempt(**data["pick"], **{name: data[name] for name in EffortForm.base_fields})
