"""A move's own form, and those that its buttons send."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns import limits
from campaigns.models import Audience
from characters.lookup import all_skills, chosen_skill
from characters.models import Character
from checks.attempts import Attempt, Setup
from checks.by_formula.attempt import FormulaAttempt
from checks.by_formula.fields import in_parts, joined
from checks.effects import Effect
from checks.forms import PriceForm
from checks.line.reading import read_formula
from checks.moves.move import Move
from checks.picks import BY_FORMULA, FORMULA_OPTION, Options
from checks.systems import system_of
from rules import notation
from web.edits import EditForm, Values
from web.fields import Choice, Form, Keys, Line, Name, Segments, Tick
from web.refusals import Refused
from web.text import LONG_LINE_LENGTH

HARMS, HEALS = "harms", "heals"
HEADINGS = {"ability": "Abilities", "action": "Attacks and spells"}


def does_field(label: str) -> Choice:
    choices = [(HARMS, "Harms"), (HEALS, "Heals")]
    return Choice(choices, label=label, initial=HARMS, widget=Segments)


class MoveForm(EditForm):
    """Its terms are the roll form's own fields, so it takes just what that form takes."""

    name = Name(label="Name", placeholder="Longsword")
    pick = Choice(label="Check")
    roll = Line(label="Roll", required=False, max_length=LONG_LINE_LENGTH, placeholder="1d20 + 1")
    sign = Choice(
        [(">=", "At least"), ("<=", "At most")], label="Its total", initial=">=", widget=Segments
    )
    goal = Line(
        label="Goal",
        required=False,
        max_length=LONG_LINE_LENGTH,
        placeholder="@THAC0 - @target.AC",
        help_text="@Name is a number on this sheet, and @target.Name one on the target’s.",
    )
    effect = Line(
        label="Effect",
        required=False,
        max_length=LONG_LINE_LENGTH,
        placeholder="Dice, such as 1d8+3",
    )
    does = does_field("The effect")
    targets = Keys()

    def __init__(self, character: Character, data: Any = None, **options: Any) -> None:
        super().__init__(data, auto_id="move-%s", **options)
        self.character, self.system = character, system_of(character.campaign)
        self.fields["pick"].choices = self._choices()  # type: ignore[attr-defined]
        for name in self.system.roll_form.kept_in_moves:
            self.fields[name] = deepcopy(self.system.roll_form.base_fields[name])
        self.offer("ability", [("", "The usual one"), *self._abilities()])

    @classmethod
    def of(cls, character: Character, move: Move) -> "MoveForm":
        heals = move.effect and move.effect.heals
        initial: dict[str, Any] = {
            "name": move.name,
            "effect": move.effect.formula if move.effect else "",
            "does": HEALS if heals else HARMS,
        }
        if move.check:
            attempt = move.attempt(character.campaign)
            if isinstance(attempt, FormulaAttempt):
                terms = in_parts(attempt.formula)
            else:
                terms = system_of(character.campaign).roll_form.holding(attempt)
            initial |= {"pick": attempt.pick, **terms}
        form = cls(character, initial=initial)
        del form.fields["targets"]
        return form

    @property
    def terms(self) -> list[forms.BoundField]:
        return [self[name] for name in self.system.roll_form.kept_in_moves]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if notation.is_formula(name):
            raise ValidationError(f"“{name}” reads as a formula itself. Choose another name.")
        return name

    def clean_effect(self) -> str:
        typed: str = self.cleaned_data["effect"]
        if not typed or typed == self.initial.get("effect"):  # an old one keeps its meaning
            return typed
        try:
            read_formula(typed)
        except notation.NotationError as error:
            raise ValidationError(error.message) from None
        return notation.respell(typed).strip()

    def move(self) -> Move:
        data = self.valid()
        if not (data["pick"] or data["effect"]):
            raise Refused("Choose a check, type an effect, or both.", "effect")
        effect = Effect(formula=data["effect"], heals=data["does"] == HEALS)
        move = Move(
            name=data["name"],
            effect=effect if data["effect"] else None,
            targets=self._targets(data),
        ).with_check(self._check(data) if data["pick"] else None)
        if move.check and data["pick"] != BY_FORMULA:
            attempt = move.attempt(self.character.campaign)
            attempt.require_keepable()
            self._require_every_term_to_count(attempt, data["ability"])
        if data["does"] == HEALS and not move.effect and not (move.check and attempt.heals):
            raise Refused("Type the dice that it heals by.", "effect")
        return move

    def _require_every_term_to_count(self, attempt: Attempt, ability: str) -> None:
        setup = Setup(self.character, chosen_skill(self.character.campaign, attempt.skill))
        idle = self.system.roll_form.idle_terms(setup, attempt)
        if ability not in ("", usual := attempt.rolled_with(setup)):
            idle["ability"] = f"{attempt.check_name(setup)} is always rolled with {usual}."
        if field := next(iter(idle), ""):
            raise Refused(idle[field], field)

    def _stored(self) -> Values:
        """The targets come from the roll form each time, so no draft holds them."""
        return {name: values for name, values in super()._stored().items() if name != "targets"}

    def _check(self, data: Mapping[str, Any]) -> Attempt:
        if data["pick"] == BY_FORMULA:
            return FormulaAttempt(formula=joined(data["roll"], data["sign"] or ">=", data["goal"]))
        roll_form = self.system.roll_form
        usual = roll_form.opening(self.character, data["pick"], None).get("ability", "")
        terms = {name: data[name] for name in ("pick", *roll_form.kept_in_moves)}
        return roll_form(terms | {"ability": data["ability"] or usual}).attempt()

    def _targets(self, data: Mapping[str, Any]) -> tuple[str, ...]:
        """Those that the roll form was aimed at, if they are on stage."""
        keys = data.get("targets", ()) if data["pick"] else ()
        here = self.character.campaign.characters.in_play().filter(on_stage=True, key__in=keys)
        return tuple(here.values_list("key", flat=True)[: limits.TARGETS])

    def _abilities(self) -> list[tuple[str, str]]:
        picks = self.system.picks(self.character, [])
        return [(pick.choice, pick.name) for pick in picks if pick.kind == "ability"]

    def _choices(self) -> list[Any]:
        campaign = self.character.campaign
        groups: dict[str, list[tuple[str, str]]] = {}
        for pick in self.system.picks(self.character, all_skills(campaign)):
            heading = HEADINGS.get(pick.kind, f"{campaign.game.skill_word.capitalize()}s")
            groups.setdefault(heading, []).append((pick.value, pick.name))
        options: Options = list(groups.items())
        return [("", "None: only the effect"), FORMULA_OPTION, *options]


class WhichMoveForm(Form):
    move = Line()


class OrderForm(WhichMoveForm):
    before = Line()


class RollMoveForm(WhichMoveForm, PriceForm):
    audience = forms.TypedChoiceField(
        choices=Audience.choices, coerce=Audience, empty_value=None, required=False
    )
    targets = Keys()


class UndoForm(Form):
    marks = Keys(required=True)


class ApplyForm(UndoForm):
    half = Tick()
    does = does_field("The roll")
