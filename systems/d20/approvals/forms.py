from django.forms import HiddenInput

from rules import d20
from rules.limits import Limits
from systems.d20.declaration import D20Ruling, TypedScores
from systems.d20.fields import corrected_score, dc_field, score_field
from systems.d20.roll_forms import USUAL_ABILITY, RulingForm, edge_field
from web.fields import Choice, Form, Number, Tick, named

REVISIONS = Limits(0, 1_000_000)


REASONS = (
    "it changes what an NPC does",
    "it gets past a true threat",
    "it settles what would have been a fight",
)


class ApprovalForm(Form):
    revision = Number(REVISIONS, required=True)


class AcceptForm(ApprovalForm):
    price = Number(Limits(0, 3 * d20.SD.high), required=True)


class AnswerApprovalForm(ApprovalForm):
    """The score that a card asks for names its ability, since the fold can choose another."""

    asked_ability = Choice(named(d20.ABILITIES), widget=HiddenInput)
    asked_score = score_field()
    target_ability = Choice(USUAL_ABILITY, label="Target’s ability")
    target_score = corrected_score()

    def asked(self) -> TypedScores:
        data = self.valid()
        return {data["asked_ability"]: data["asked_score"]} if data["asked_ability"] else {}


class WaiveForm(AnswerApprovalForm):
    def waived(self) -> D20Ruling:
        data = self.valid()
        return D20Ruling(target_ability=data["target_ability"], target_score=data["target_score"])


class OfferForm(AnswerApprovalForm, RulingForm):
    fee = Number(d20.FEES, required=True)
    reason = Choice([("", "None given"), *named(REASONS)], label="Reason for a fee")
    dc = dc_field(label="Set the DC")
    edge = edge_field()
    contest = Tick(label="Make it a contest")

    def offered(self) -> D20Ruling:
        data = self.valid()
        return self.ruling(fee=data["fee"], reason=data["reason"], edge=data["edge"])
