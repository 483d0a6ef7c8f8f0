"""The d20 forms in which a GM sets terms for others."""

from typing import Any

from django.forms import HiddenInput

from campaigns.fields import Choice, Form, Line, Number, Segments, Tick, named
from campaigns.models import Campaign
from campaigns.refusals import Refused
from characters.lookup import all_skills
from characters.systems.base import AVERAGE_SCORE
from checks.picks import PickField, options
from checks.systems.base import CallForm
from checks.systems.d20.attempt import D20Attempt, D20Ruling, TypedScores
from checks.systems.d20.roll_forms import USUAL_ABILITY, RulingForm, edge_field
from checks.systems.d20.terms import UNTARGETED
from rules import d20
from rules.limits import Limits

MIDDLING_DC = 15
REVISIONS = Limits(0, 1_000_000)
REASONS = (
    "it changes what an NPC does",
    "it gets past a true threat",
    "it settles what would have been a fight",
)


def score_field(**options: Any) -> Number:
    field = Number(d20.SCORES, **options)
    field.widget.attrs["data-start"] = AVERAGE_SCORE
    return field


def dc_field(**options: Any) -> Number:
    field = Number(d20.DCS, **options)
    field.widget.attrs["data-start"] = MIDDLING_DC
    return field


def cast_choices(campaign: Campaign, **which: bool) -> list[tuple[str, str]]:
    return [
        (c.key, c.name if c.on_stage else f"{c} (off stage)")
        for c in campaign.characters.in_play().filter(**which)
    ]


def _corrected_score() -> Number:
    return score_field(label="Their score in it", help_text="It goes on an NPC’s sheet.")


class RequestForm(Form):
    revision = Number(REVISIONS, required=True)


class AcceptForm(RequestForm):
    price = Number(Limits(0, 3 * d20.SD.high), required=True)


class AnswerRequestForm(RequestForm):
    """The score that a card asks for names its ability, since the fold can choose another."""

    asked_ability = Choice(named(d20.ABILITIES), widget=HiddenInput)
    asked_score = score_field()
    target_ability = Choice(USUAL_ABILITY, label="Target’s ability")
    target_score = _corrected_score()

    def asked(self) -> TypedScores:
        data = self.valid()
        return {data["asked_ability"]: data["asked_score"]} if data["asked_ability"] else {}


class WaiveForm(AnswerRequestForm):
    def waived(self) -> D20Ruling:
        data = self.valid()
        return D20Ruling(target_ability=data["target_ability"], target_score=data["target_score"])


class OfferForm(AnswerRequestForm, RulingForm):
    fee = Number(d20.FEES, required=True)
    reason = Choice([("", "None given"), *named(REASONS)], label="Reason for a fee")
    dc = dc_field(label="Set the DC")
    edge = edge_field()
    contest = Tick(label="Make it a contest")

    def offered(self) -> D20Ruling:
        data = self.valid()
        return self.ruling(fee=data["fee"], reason=data["reason"], edge=data["edge"])


class ScoreForm(Form):
    """For a call whose target's score has gone blank."""

    score = score_field(required=True)


class D20CallForm(RulingForm, CallForm):
    template = "checks/tools/call_d20.html"

    pick = PickField(d20.ABILITIES, d20.ACTIONS, label="Check")
    ability = Choice(
        [("", "Each roller chooses"), *named(d20.ABILITIES)],
        label="The rollers’ ability, for an attack or spell",
    )
    target = Choice(label="Against")
    target_score = _corrected_score()
    dc = dc_field(label="Set the DC")
    edge = edge_field()
    note = Line(label="What for (optional)", required=False)
    trivial = Tick(label="Trivial: no roll needed")

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(campaign, data)
        self.offer("target", [("", "The world"), *cast_choices(campaign)])
        self.fields["pick"].widget.choices = [
            *options(d20.ABILITIES, all_skills(campaign), "Disciplines"),
            ("Attacks and spells", [(f"action:{key}", a.name) for key, a in d20.ACTIONS.items()]),
        ]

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
