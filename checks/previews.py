"""What a roll form would roll as it stands, and which of its parts that has a use for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.http import QueryDict
from msgspec.structs import replace

from campaigns import limits
from campaigns.models import Seat
from characters.lookup import NO_LONGER_HERE, NO_LONGER_LISTED, all_characters, all_skills
from characters.models import Character, Skill
from checks.attempts import Attempt, Setup
from checks.by_formula.forms import roll_form_for
from checks.cards import Result
from checks.moves.move import PICK, require_move
from checks.systems import RollForm, system_of
from web.refusals import Refused


@dataclass(frozen=True)
class Preview:
    """Only what takes the rules to know. Who, what and at whom are the page's own."""

    traits: list[str]
    """A part of the form that is marked `data-when` one of these is shown."""
    verb: str
    """What the main button does."""
    result: Result | None
    hint: str
    """In place of the result: what is missing or wrong."""
    effect: str = ""
    cost: int = 0

    @classmethod
    def of_nothing(cls, hint: str) -> Self:
        return cls([], "Roll", None, hint)


class RollOptions:
    """Whom and what a seat can choose from, read once for all of its roll forms."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.system = system_of(seat.campaign)

    @property
    def form_class(self) -> type[RollForm]:
        return self.system.gm_roll_form if self.seat.is_gm else self.system.roll_form

    def form_class_for(self, attempt: Attempt) -> type[RollForm]:
        return roll_form_for(attempt, self.seat.campaign, is_gm=self.seat.is_gm)

    @cached_property
    def cast(self) -> dict[str, Character]:
        everyone = all_characters(self.seat.campaign)
        return {c.key: c for c in everyone if c.on_stage or self.seat.is_gm}

    @cached_property
    def skills(self) -> dict[str, Skill]:
        return {skill.key: skill for skill in all_skills(self.seat.campaign)}

    def form_for(self, character: Callable[[], Character], typed: QueryDict) -> RollForm:
        """For a move, a term that was not sent is the move's own, so no cost is forgotten."""
        pick = str(typed.get("pick", ""))
        if not pick.startswith(PICK):
            return self.form_class(typed)
        move = require_move(character(), pick.removeprefix(PICK))
        if not move.check:
            raise Refused(f"{move.name} no longer has a check. Tap it again.")
        attempt, data = move.attempt(self.seat.campaign), typed.copy()
        data["pick"], form_class = attempt.pick, self.form_class_for(attempt)
        for name, value in form_class.holding(attempt).items():
            data.setdefault(name, value)
        form = form_class(data)
        form.move = move.name, move.effect
        return form

    def preview_typed(self, character: Character, typed: QueryDict) -> Preview:
        try:
            form, hint = self.form_for(lambda: character, typed), ""
        except Refused as refused:
            return Preview.of_nothing(str(refused))
        try:
            attempt = form.declared()
        except Refused as refused:  # a slip in one field does not put the others away
            hint = next(iter(refused.messages.values()))
            if "pick" in form.errors:
                return Preview.of_nothing(hint)
            valid = typed.copy()
            for name in form.errors:
                valid.pop(name, None)
            valid.setlist("target", valid.getlist("target")[: limits.TARGETS])
            attempt = self.form_for(lambda: character, valid).declared()
        return self.preview(character, attempt, hint, form.cleaned_data.get("score"))

    def preview(
        self, character: Character, attempt: Attempt, hint: str = "", score: int | None = None
    ) -> Preview:
        skill = self.skills.get(attempt.skill)
        if attempt.skill and not skill:
            return Preview.of_nothing(NO_LONGER_LISTED)
        targets = [self.cast[key] for key in attempt.targets if key in self.cast]
        if len(targets) < len(attempt.targets):
            attempt, hint = attempt.aimed_at([each.key for each in targets]), NO_LONGER_HERE
        setup = Setup.of(self.seat, character, skill, *targets)
        form_class = self.form_class_for(attempt)
        traits = [name for name, holds in form_class.traits(setup, attempt).items() if holds]
        if attempt.lacks_own_score(setup):
            ability = attempt.rolled_with(setup)
            traits.append("own-score")
            if score is None:
                hint = hint or f"Type the {ability} of {character}."
            else:
                character.scores = character.scores | {ability: score}
        result = None
        try:
            if not hint:
                result = form_class.foreseen(setup, attempt)
        except Refused as refused:
            hint = str(refused)
        if result:  # a move's owner knows its check, and the button has the price
            check = attempt.check_name(setup)
            result = replace(result, tags=tuple(t for t in result.tags if t != check), sd=0)
        effect = attempt.effect.as_rolled_by(character) if attempt.effect else ""
        cost = 0 if setup.on_behalf else attempt.cost
        return Preview(traits, form_class.verb(setup, attempt), result, hint, effect, cost)
