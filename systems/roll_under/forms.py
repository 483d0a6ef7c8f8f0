import dataclasses
from typing import Any

from msgspec.structs import replace

from campaigns.models import Audience, Campaign
from characters.lookup import all_skills
from checks.attempts import Ruling
from checks.picks import PickField, options
from checks.systems import AudienceField, CallForm, NumbersForm, RollForm
from rules import roll_under
from rules.dice import Faces
from systems.roll_under.attempt import RollUnderAttempt
from systems.roll_under.house_rules import house_rules
from systems.roll_under.terms import RollUnderTerms
from web.fields import Choice, Form, Line, Number, Tick, named


def _difficulty() -> Number:
    return Number(roll_under.DIFFICULTIES, blank=0, label="Difficulty", help_text="Plus is easier.")


class CheckFields(Form):
    pick = PickField(roll_under.ABILITIES, label="Check")
    ability = Choice([("", "The usual one"), *named(roll_under.ABILITIES)], label="Skill’s ability")
    difficulty = _difficulty()
    note = Line(label="What for (optional)", required=False)

    def attempt(self) -> RollUnderAttempt:
        data = self.valid()
        return RollUnderAttempt(
            **{"ability": data["ability"], **data["pick"]},
            difficulty=data["difficulty"],
            audience=data["audience"],
            note=data["note"],
            ruling=Ruling(hidden=data.get("hidden", False), trivial=data.get("trivial", False)),
        )


class RollUnderRollForm(CheckFields, RollForm):
    template = "roll_under/roller.html"
    kept_in_moves = ("ability", "difficulty")


class RollUnderGmRollForm(RollUnderRollForm):
    audience = AudienceField(Audience.choices)
    score = Number(roll_under.SCORES, label="Their score")
    hidden = Tick(label="Hide the difficulty")


class RollUnderCallForm(CheckFields, CallForm):
    template = "roll_under/call.html"

    hidden = Tick(label="Hide the difficulty")
    trivial = Tick(label="Trivial: no roll needed")

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(campaign, data)
        skills = all_skills(campaign)
        self.offer_picks(options(roll_under.ABILITIES, skills, "Skills"))


class RollUnderNumbersForm(NumbersForm):
    ability = Number(roll_under.SCORES, required=True, label="Ability score")
    ranks = Number(roll_under.RANKS, blank=0, label="Ranks")
    skill_modifier = Number(roll_under.SKILL_MODIFIERS, blank=0, label="Skill modifier")
    difficulty = _difficulty()

    @classmethod
    def for_correcting(cls, terms: RollUnderTerms, faces: Faces, data: Any = None) -> NumbersForm:
        return cls(data, initial=dataclasses.asdict(terms.check))

    def corrected(self, terms: RollUnderTerms) -> RollUnderTerms:
        return replace(terms, check=dataclasses.replace(terms.check, **self.valid()))

    def one_off(self, campaign: Campaign, **common: Any) -> RollUnderTerms:
        check = roll_under.Check(**self.valid(), house=house_rules(campaign))
        return RollUnderTerms(**common, ability="their ability", check=check)
