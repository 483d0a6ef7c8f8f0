"""The d20 forms in which a roller says how they roll."""

from typing import Any

from django.core.exceptions import ValidationError
from msgspec.structs import replace

from campaigns.models import Audience
from characters.models import Character, Skill
from checks.attempts import Setup
from checks.picks import PickField
from checks.systems import AudienceField, RollForm
from rules import d20
from systems.d20.attempt import D20Attempt
from systems.d20.declaration import D20Ruling, needs_creature
from systems.d20.picks import usual_ability
from systems.d20.terms import ADVANTAGE, DISADVANTAGE, UNCONTESTED, UNTARGETED
from web.fields import Choice, Form, Line, Name, Number, Segments, Tick, named

SOMEONE_ELSE = "someone-else"
EDGES = [(DISADVANTAGE, "Disadvantage"), ("", "Normal"), (ADVANTAGE, "Advantage")]
USUAL_ABILITY = [("", "The usual one"), *named(d20.ABILITIES)]


def edge_field() -> Choice:
    return Choice(EDGES, label="Advantage", initial="", widget=Segments)


class EffortForm(Form):
    edge = edge_field()
    boost = Number(d20.SD, blank=0, label="Boost", help_text="+1 for each SD.")
    modifier = Number(d20.MODIFIERS, blank=0, label="Modifier")
    modifier_label = Name(label="What it is for", required=False)


class RulingForm(Form):
    """What a GM may say about a check's DC."""

    aim = Choice(
        [("", "Targeted"), (UNTARGETED, "Untargeted"), (UNCONTESTED, "Uncontested")],
        label="Kind of check",
        initial="",
        widget=Segments,
    )
    target_ability = Choice(USUAL_ABILITY, label="Target’s ability")
    target_score = Number(d20.SCORES, label="Target’s score, if blank")
    dc = Number(d20.DCS, label="Set the DC")
    dc_shift = Number(d20.DC_SHIFTS, blank=0, label="Move the DC")
    hidden = Tick(label="Hide the DC")

    def ruling(self, **more: Any) -> D20Ruling:
        data = self.valid()
        return D20Ruling(**{name: data[name] for name in RulingForm.base_fields} | more)


class D20RollForm(EffortForm, RollForm):
    template = "d20/roller.html"
    per_pick = (
        *("target", "stranger", "ability", "target_ability", "helping", "stakes", "contest"),
        *("note", "score", "target_score", "aim", "targets", "several"),
    )
    sticky = ("audience", "target", "stranger", "ability", "helping", "stakes", "several")
    kept_in_moves = (
        *("ability", "sd_cost", "edge", "modifier", "modifier_label", "target_ability"),
        *("stakes", "helping", "contest", "crafting"),
    )

    pick = PickField(d20.ABILITIES, d20.ACTIONS)
    target = Line(required=False)
    several = Tick(label="Several targets")
    stranger = Name(label="Who?", required=False, placeholder="the ferryman")
    ability = Choice(named(d20.ABILITIES), label="Your ability")
    target_ability = Choice(USUAL_ABILITY, label="Target’s ability")
    helping = Tick(label="Helping them (uncontested)")
    stakes = Choice(
        [("talk", "Just talk"), ("matters", "It matters")],
        label="Stakes",
        initial="matters",
        widget=Segments,
    )
    note = Line(label="Intent", required=False, placeholder="What are you after? (optional)")
    contest = Tick(label="Make it a contest")
    sd_cost = Number(d20.SD, blank=0, label="SD cost")
    crafting = Tick(label="Crafting (no strain)")

    def clean_ability(self) -> str:
        ability: str = self.cleaned_data["ability"]
        if "action" not in self.cleaned_data.get("pick", {}):
            return ""
        if not ability:
            raise ValidationError("Choose which of your abilities it uses.")
        return ability

    def attempt(self) -> D20Attempt:
        data = self.valid()
        is_stranger = data["target"] == SOMEONE_ELSE
        plain = (
            *EffortForm.base_fields,
            "audience",
            "target_ability",
            "helping",
            "note",
            "contest",
        )
        return D20Attempt(
            **{name: data[name] for name in (*plain, "sd_cost", "crafting")},
            **{"ability": data["ability"], **data["pick"]},
            target="" if is_stranger else data["target"],
            stranger=(data["stranger"] or "someone") if is_stranger else "",
            just_talk=data["stakes"] == "talk",
            ruling=self._ruling(),
        )

    def _ruling(self) -> D20Ruling:
        return D20Ruling()

    @classmethod
    def opening(cls, character: Character, pick: str, skill: Skill | None) -> dict[str, str]:
        kind, _, action = pick.partition(":")
        if not needs_creature(action if kind == "action" else "", skill):
            return {"target": ""} if _takes_target(skill) else {}
        opening = {"ability": usual_ability(character, action)} if kind == "action" else {}
        heals = kind == "action" and d20.ACTIONS[action].heals
        if not heals and (target := character.habits.get("target")):
            opening["target"] = target
        return opening

    @classmethod
    def holding(cls, attempt: D20Attempt) -> dict[str, Any]:
        return super().holding(attempt) | ({"stakes": "talk"} if attempt.just_talk else {})

    @classmethod
    def aiming(cls, attempt: D20Attempt, keys: list[str]) -> dict[str, Any]:
        if attempt.takes_several:
            return {"targets": keys, "several": True}
        return {"target": keys[0]} if keys else {} if attempt.contest else {"target": ""}

    @classmethod
    def traits(cls, setup: Setup, attempt: D20Attempt) -> dict[str, bool]:
        target, action = setup.target, bool(attempt.action)
        needs_target = attempt.needs_creature(setup)
        takes_target = _takes_target(setup.skill)
        resisted = attempt.resisted_with(setup)
        opposed = [its.target for each, its in attempt.at_each(setup) if each.is_targeted(its)]
        is_blank = any(not each or resisted not in each.scores for each in opposed)
        is_aimed_move = attempt.move and (attempt.effect or target or attempt.wants_target(setup))
        aimed = _as_aimed(setup, attempt)
        return {
            "action": action,
            "takes-target": takes_target,
            "needs-target": needs_target or bool(is_aimed_move and takes_target),
            "optional-target": takes_target and not needs_target,
            "at-creature": attempt.is_at_creature,
            "resisted": attempt.is_at_creature and (setup.by_gm or not action),
            "at-world": not aimed.is_at_creature,
            "contestable": takes_target and not action,
            "social": aimed.is_social(setup) and not setup.character.is_npc,
            "may-help": bool(target and not target.is_npc and not action),
            "may-offer": setup.on_behalf and aimed.may_cost_a_fee(setup),
            "target-score": setup.by_gm and is_blank,
        }

    @classmethod
    def help_for(cls, character: Character) -> str:
        return f"Each SD over the cap of {d20.cap(character.level)} adds 1 to the DC."

    @classmethod
    def button(cls, setup: Setup, attempt: D20Attempt) -> str:
        """Not from `route`, which would tell a player that an NPC's score is blank."""
        if not setup.by_gm and attempt.sways_a_player(setup) and not attempt.contest:
            return f"Ask {setup.target}’s player"
        if not setup.by_gm and (
            _as_aimed(setup, attempt).may_cost_a_fee(setup) or attempt.stranger
        ):
            return "Ask the GM"
        if attempt.move and attempt.cost and not setup.on_behalf:
            return f"Pay {attempt.cost} SD and roll"
        return "Challenge" if attempt.contest else "Roll"


class D20GmRollForm(RulingForm, D20RollForm):
    audience = AudienceField(Audience.choices)
    score = Number(d20.SCORES, label="Their score")
    fee = Number(d20.FEES)

    def _ruling(self) -> D20Ruling:
        return self.ruling(fee=self.cleaned_data["fee"])


def _takes_target(skill: Skill | None) -> bool:
    return skill is None or skill.aim != d20.Aim.WORLD


def _as_aimed(setup: Setup, attempt: D20Attempt) -> D20Attempt:
    """As it will be once it has the target that it needs, so that choosing one moves nothing."""
    lacks_target = attempt.needs_creature(setup) and not attempt.is_at_creature
    return replace(attempt, stranger="someone") if lacks_target else attempt
