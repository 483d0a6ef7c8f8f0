"""What a roll form would roll as it stands, and which of its fields that has a use for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from msgspec.structs import replace

from campaigns.models import Audience, Seat
from characters.lookup import NO_LONGER_HERE, all_characters, all_skills
from characters.models import Character, Skill
from checks.attempts import Attempt, Setup
from checks.cards import Result
from checks.picks import Pick
from checks.systems import RollForm, system_of
from web.refusals import Refused

NO_LONGER_LISTED = "The GM has removed that from the campaign. Choose again."


@dataclass(frozen=True)
class Outlook:
    title: str
    audience: str
    traits: list[str]
    """A part of the form that is marked `data-when` one of these is shown."""
    button: str
    preview: Result | None
    hint: str
    """In place of the preview: what is missing or wrong."""

    @classmethod
    def of_nothing(cls, hint: str) -> Self:
        return cls("", Audience.PUBLIC, [], "Roll", None, hint)


class RollOptions:
    """Whom and what a seat can choose from, read once for all of its roll forms."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.system = system_of(seat.campaign)

    @property
    def form_class(self) -> type[RollForm]:
        return self.system.gm_roll_form if self.seat.is_gm else self.system.roll_form

    @cached_property
    def cast(self) -> dict[str, Character]:
        everyone = all_characters(self.seat.campaign)
        return {c.key: c for c in everyone if c.on_stage or self.seat.is_gm}

    @cached_property
    def skills(self) -> dict[str, Skill]:
        return {skill.key: skill for skill in all_skills(self.seat.campaign)}

    def opening(self, character: Character, pick: Pick) -> dict[str, str]:
        """What the per-pick fields hold when this pick is tapped."""
        opening = self.form_class.opening(character, pick.value, self.skills.get(pick.choice))
        if opening.get("target") and opening["target"] not in self.cast:
            del opening["target"]
        return opening

    def outlook_ahead(self, character: Character, pick: Pick, audience: Audience) -> Outlook:
        terms: dict[str, Any] = {**self.opening(character, pick), pick.kind: pick.choice}
        return self._outlook(character, self.system.attempt(**terms, audience=audience))

    def outlook_for(self, character: Character, typed: Mapping[str, Any]) -> Outlook:
        form, hint = self.form_class(typed), ""
        try:
            attempt = form.attempt()
        except Refused as refused:  # a slip in one field does not put the others away
            hint = next(iter(refused.messages.values()))
            if "pick" in form.errors:
                return Outlook.of_nothing(hint)
            valid = {name: value for name, value in typed.items() if name not in form.errors}
            attempt = self.form_class(valid).attempt()
        return self._outlook(character, attempt, hint, form.cleaned_data.get("score"))

    def _outlook(
        self, character: Character, attempt: Attempt, hint: str = "", score: int | None = None
    ) -> Outlook:
        skill = self.skills.get(attempt.skill)
        if attempt.skill and not skill:
            return Outlook.of_nothing(NO_LONGER_LISTED)
        target = self.cast.get(attempt.target)
        if attempt.target and not target:
            attempt, hint = replace(attempt, target=""), NO_LONGER_HERE
        setup = Setup.of(self.seat, character, skill, target)
        ability = attempt.rolled_with(setup)
        traits = [name for name, holds in self.form_class.traits(setup, attempt).items() if holds]
        if ability not in character.scores:
            traits.append("own-score")
            if score is None:
                hint = hint or f"Type the {ability} of {character}."
            else:
                character.scores = character.scores | {ability: score}
        preview = None
        try:
            if not hint:
                attempt.require_allowed(setup)
                preview = attempt.preview(setup, for_gm=self.seat.is_gm)
        except Refused as refused:
            hint = str(refused)
        title = preview.title if preview else self.form_class.title(setup, attempt)
        button = self.form_class.button(setup, attempt)
        return Outlook(title, attempt.audience, traits, button, preview, hint)
