"""The d20 forms in which a roller says how they roll."""

from typing import Any

from django.core.exceptions import ValidationError
from msgspec.structs import replace

from campaigns.models import Audience
from characters.models import Character, Skill
from checks.attempts import Setup
from checks.cards import Result
from checks.picks import PickField
from checks.systems import AudienceField, RollForm
from checks.terms import Veil
from rules import d20
from systems.d20.attempt import D20Attempt
from systems.d20.declaration import D20Ruling, needs_creature
from systems.d20.picks import is_spell, usual_ability
from systems.d20.terms import ADVANTAGE, DISADVANTAGE, UNCONTESTED, UNTARGETED
from web.fields import Choice, Form, Line, Name, Number, Segments, Tick, named

SOMEONE_ELSE, TALK = "someone-else", "talk"
EDGES = [(DISADVANTAGE, "Disadvantage"), ("", "Normal"), (ADVANTAGE, "Advantage")]
AS_TYPED = ("audience", "target_ability", "helping", "note", "contest", "sd_cost", "crafting")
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
    kept_in_moves = (
        *("ability", "sd_cost", "edge", "modifier", "modifier_label", "target_ability"),
        *("stakes", "helping", "contest", "crafting"),
    )

    pick = PickField(d20.ABILITIES, d20.ACTIONS)
    stranger = Name(label="Who?", required=False, placeholder="the ferryman")
    ability = Choice(named(d20.ABILITIES), label="Your ability")
    target_ability = Choice(USUAL_ABILITY, label="Target’s ability")
    helping = Tick(label="Helping them (uncontested)")
    stakes = Choice(
        [(TALK, "Just talk"), ("matters", "It matters")],
        label="Stakes",
        initial="matters",
        widget=Segments,
    )
    note = Line(label="Intent", required=False, placeholder="What are you after?")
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

    def clean_target(self) -> list[str]:
        keys: list[str] = self.cleaned_data["target"]
        self.is_at_stranger = SOMEONE_ELSE in keys
        if self.is_at_stranger and len(keys) > 1:
            raise ValidationError("Someone with no sheet must be the only target.")
        return [] if self.is_at_stranger else keys

    def attempt(self) -> D20Attempt:
        data = self.valid()
        return D20Attempt(
            **{name: data[name] for name in (*EffortForm.base_fields, *AS_TYPED)},
            **{"ability": data["ability"], **data["pick"]},
            stranger=(data["stranger"] or "someone") if self.is_at_stranger else "",
            just_talk=data["stakes"] == TALK,
        )

    @classmethod
    def opening(cls, character: Character, pick: str, skill: Skill | None) -> dict[str, str]:
        kind, _, action = pick.partition(":")
        if not needs_creature(action if kind == "action" else "", skill):
            return {}
        opening = {"ability": usual_ability(character, action)} if kind == "action" else {}
        heals = kind == "action" and d20.ACTIONS[action].heals
        if not heals and (target := character.habits.get("target")):
            opening["target"] = target
        return opening

    @classmethod
    def left_open(cls, attempt: D20Attempt) -> dict[str, str]:
        return {"sd_cost": ""} if _is_unsaved_spell(attempt) else {}

    @classmethod
    def holding(cls, attempt: D20Attempt) -> dict[str, str]:
        return super().holding(attempt) | ({"stakes": TALK} if attempt.just_talk else {})

    @classmethod
    def idle_terms(cls, setup: Setup, attempt: D20Attempt) -> dict[str, str]:
        name, at_someone = attempt.check_name(setup), replace(attempt, stranger="someone")
        takes_target = _takes_target(setup.skill)
        world_only = f"{name} works only on the world, not against a creature."
        idle = {
            "target_ability": (
                (not takes_target and world_only)
                or (attempt.helping and "Helping is uncontested, so nobody resists it.")
            ),
            "helping": not takes_target and world_only,
            "stakes": (
                not (at_someone.is_social(setup) and takes_target)
                and f"Only a social check can be just talk, and this {name} is not one."
            ),
            "crafting": attempt.wants_target(setup) and "Crafting is not aimed at a creature.",
            "modifier_label": not attempt.modifier and "Give the modifier a number too.",
        }
        return {field: why for field, why in idle.items() if why and field in cls.holding(attempt)}

    @classmethod
    def traits(cls, setup: Setup, attempt: D20Attempt) -> dict[str, bool]:
        target, action = setup.target, bool(attempt.action)
        takes_target = _takes_target(setup.skill)
        resisted = attempt.resisted_with(setup)
        opposed = [its.target for each, its in attempt.at_each(setup) if each.is_targeted(its)]
        is_blank = any(not each or resisted not in each.scores for each in opposed)
        is_often_aimed = setup.skill or attempt.effect or attempt.ability == d20.SOCIAL_ABILITY
        is_friendly = attempt.heals or attempt.helping
        aimed = _as_aimed(setup, attempt)
        is_social = aimed.is_social(setup) and not setup.character.is_npc
        return super().traits(setup, attempt) | {
            "action": action,
            "asks-cost": _is_unsaved_spell(attempt),
            "may-aim": takes_target,
            "aims": takes_target and bool(action or is_often_aimed),
            "needs-target": _needs_target(setup, attempt),
            "at-own": is_friendly,
            "at-other": not is_friendly and bool(attempt.needs_creature(setup) or attempt.effect),
            "at-creature": attempt.is_at_creature,
            "resisted": attempt.is_at_creature and (setup.by_gm or not action),
            "at-world": not aimed.is_at_creature,
            "contestable": takes_target and not (action or attempt.effect),
            "social": is_social,
            "may-just-talk": is_social and not attempt.just_talk,
            "may-help": bool(target and not target.is_npc and not action),
            "may-offer": setup.on_behalf and aimed.may_cost_a_fee(setup),
            "target-score": setup.by_gm and is_blank,
        }

    @classmethod
    def foreseen(cls, setup: Setup, attempt: D20Attempt) -> Result:
        """Until a target is chosen, the sum as it will be. The button says what is missing."""
        aimed = _as_aimed(setup, attempt)
        if aimed is attempt:
            return super().foreseen(setup, attempt)
        if attempt.contest:
            return aimed.preview(setup, for_gm=False)
        result = aimed.terms(setup).behind(Veil.GOAL).preview(for_gm=False)
        return replace(result, goal="") if attempt.heals or attempt.helping else result

    @classmethod
    def help_for(cls, character: Character) -> str:
        return f"Each SD over the cap of {d20.cap(character.level)} adds 1 to the DC."

    @classmethod
    def verb(cls, setup: Setup, attempt: D20Attempt) -> str:
        """Not from `route`, which would tell a player that an NPC's score is blank."""
        aimed = _as_aimed(setup, attempt)
        if not setup.by_gm and attempt.sways_a_player(setup) and not attempt.contest:
            return "Ask their player" if setup.target and setup.target.seat_id else "Ask the GM"
        if not setup.by_gm and (aimed.may_cost_a_fee(setup) or attempt.stranger):
            return "Ask the GM"
        if attempt.contest:
            return "Challenge"
        return "Just talk" if attempt.just_talk and aimed.is_social(setup) else "Roll"


class D20GmRollForm(RulingForm, D20RollForm):
    audience = AudienceField(Audience.choices)
    score = Number(d20.SCORES, label="Their score")
    fee = Number(d20.FEES)

    def attempt(self) -> D20Attempt:
        return replace(super().attempt(), ruling=self.ruling(fee=self.cleaned_data["fee"]))


def _takes_target(skill: Skill | None) -> bool:
    return skill is None or skill.aim != d20.Aim.WORLD


def _needs_target(setup: Setup, attempt: D20Attempt) -> bool:
    """Unless the GM has ruled on the DC, which makes do without one."""
    is_ruled_out = attempt.ruling.aim or attempt.ruling.dc is not None
    return attempt.wants_target(setup) and not is_ruled_out


def _is_unsaved_spell(attempt: D20Attempt) -> bool:
    return is_spell(attempt.action) and not attempt.move


def _as_aimed(setup: Setup, attempt: D20Attempt) -> D20Attempt:
    """As it will be once it has the target that it needs, so that choosing one moves nothing."""
    lacks_target = _needs_target(setup, attempt) and not attempt.is_at_creature
    return replace(attempt, stranger="someone") if lacks_target else attempt
