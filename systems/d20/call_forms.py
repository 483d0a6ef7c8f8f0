"""A called roll: the GM's terms, and what a player brings to them."""

from typing import Any

from campaigns.models import Campaign
from characters.lookup import all_skills
from checks.attempts import Attempt
from checks.picks import PickField, options
from checks.systems import CallForm
from rules import d20
from systems.d20.attempt import D20Attempt
from systems.d20.fields import corrected_score, dc_field, target_choices
from systems.d20.roll_forms import EffortForm, RulingForm, edge_field
from systems.d20.terms import UNTARGETED
from web.fields import Choice, Line, Tick, named


class D20CallForm(RulingForm, CallForm):
    template = "d20/call.html"

    pick = PickField(d20.ABILITIES, d20.ACTIONS, label="Check")
    ability = Choice(
        [("", "Each roller chooses"), *named(d20.ABILITIES)],
        label="The rollers’ ability, for an attack or spell",
    )
    target = Choice(label="Against")
    target_score = corrected_score()
    dc = dc_field(label="Set the DC")
    edge = edge_field()
    note = Line(label="What for (optional)", required=False)
    trivial = Tick(label="Trivial: no roll needed")

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(campaign, data)
        self.offer("target", target_choices(campaign, self.data.get("target", "")))
        checks = options(d20.ABILITIES, all_skills(campaign), "Disciplines")
        actions = [(f"action:{key}", each.name) for key, each in d20.ACTIONS.items()]
        self.offer_picks([*checks, ("Attacks and spells", actions)])

    def show(self, attempt: Attempt) -> None:
        super().show(attempt)
        if not attempt.target:
            self.initial["aim"] = ""

    def attempt(self) -> D20Attempt:
        data = self.valid()
        ability = data["ability"] if "action" in data["pick"] else ""
        # Calling for a check “against the world” is the GM making it untargeted.
        aim = data["aim"] if data["target"] else UNTARGETED
        return D20Attempt(
            **{"ability": ability, **data["pick"]},
            target=data["target"],
            audience=data["audience"],
            note=data["note"],
            ruling=self.ruling(aim=aim, edge=data["edge"], trivial=data["trivial"]),
        )


class D20AnswerForm(EffortForm):
    """What a player brings to a called roll."""

    template = "d20/answer.html"

    ability = Choice(named(d20.ABILITIES), label="Your ability")
