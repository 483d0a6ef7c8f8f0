"""A whole game system, which the product has never heard of: roll a d6, at or under your Grit."""

from msgspec.structs import replace

from campaigns.models import Audience
from campaigns.systems import System
from characters.systems import SheetForm, SheetRules, SkillForm
from checks.attempts import Attempt
from checks.picks import PickField
from checks.systems import AudienceField, CallForm, CheckSystem, NumbersForm, RollForm
from checks.terms import Terms
from rules.dice import Dice, Outcome
from rules.limits import Limits
from web.fields import Choice, Form, Number, named

ABILITIES, SCORES = ("Grit",), Limits(1, 12)


class TinySheetForm(SheetForm):
    abilities, score_limits = ABILITIES, SCORES


class TinySkillForm(SkillForm):
    ability = Choice(named(ABILITIES), label="Ability", required=True)


class TinyRules(SheetRules):
    sheet_form, skill_form = TinySheetForm, TinySkillForm


class TinyTerms(Terms, frozen=True, kw_only=True, tag="tiny"):
    score: int

    dice = Dice(1, 6)

    def outcome(self, faces):
        return Outcome(faces[0], success=faces[0] <= self.score)

    def goal_text(self, *, veiled):
        return "" if veiled else f"{self.score} or under"


class TinyAttempt(Attempt, frozen=True, kw_only=True, tag="tiny"):
    def terms(self, setup):
        score = setup.character.scores[self.rolled_with(setup)]
        return TinyTerms(**self.common_terms(setup), score=score)


class CheckFields(Form):
    pick = PickField(ABILITIES, label="Check")

    def attempt(self):
        data = self.valid()
        return TinyAttempt(**data["pick"], audience=data["audience"])


class TinyRollForm(CheckFields, RollForm):
    pass


class TinyGmRollForm(TinyRollForm):
    audience = AudienceField(Audience.choices)
    score = Number(SCORES, label="Their score")


class TinyCallForm(CheckFields, CallForm):
    pass


class TinyNumbersForm(NumbersForm):
    score = Number(SCORES, required=True, label="Score")

    @classmethod
    def for_correcting(cls, terms, faces, data=None):
        return cls(data, initial={"score": terms.score})

    def corrected(self, terms):
        return replace(terms, **self.valid())

    def one_off(self, campaign, **common):
        return TinyTerms(**common, **self.valid())


CHECKS = CheckSystem(
    attempt=TinyAttempt,
    terms=TinyTerms,
    roll_form=TinyRollForm,
    gm_roll_form=TinyGmRollForm,
    call_form=TinyCallForm,
    numbers_form=TinyNumbersForm,
)

TINY = System(name="tiny", label="A d6 under Grit", parts=(TinyRules(), CHECKS))
