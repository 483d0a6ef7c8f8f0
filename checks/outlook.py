"""What a roll form would roll as it stands, and which of its fields that has a use for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.http import QueryDict
from msgspec.structs import replace

from campaigns import limits
from campaigns.models import Audience, Seat
from characters.lookup import NO_LONGER_HERE, NO_LONGER_LISTED, all_characters, all_skills
from characters.models import Character, Skill
from checks.attempts import Attempt, Setup
from checks.cards import Result
from checks.moves.move import PICK, Move, last_targets, require_move
from checks.picks import Pick
from checks.systems import RollForm, system_of
from web.refusals import Refused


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
    effect: str = ""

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
        if (key := opening.get("target")) and (key not in self.cast or self.cast[key].is_down):
            del opening["target"]
        return opening

    def outlook_ahead(self, character: Character, pick: Pick, audience: Audience) -> Outlook:
        terms: dict[str, Any] = {**self.opening(character, pick), pick.kind: pick.choice}
        return self._outlook(character, self.system.attempt(**terms, audience=audience))

    def move_opening(self, character: Character, move: Move) -> dict[str, Any]:
        """What the fields hold when this move is tapped: its terms, and its last targets."""
        attempt, keys = move.attempt(self.seat.campaign), self._last_targets(character, move)
        held = self.form_class.holding(attempt) | self.form_class.aiming(attempt, keys)
        return {name: _as_on_the_page(value) for name, value in held.items()}

    def move_outlook(self, character: Character, move: Move, audience: Audience) -> Outlook:
        attempt = move.attempt(self.seat.campaign).aimed_at(self._last_targets(character, move))
        return self._outlook(character, replace(attempt, audience=audience), several=True)

    def _last_targets(self, character: Character, move: Move) -> list[str]:
        keys = [each.key for each in last_targets(character, move, self.cast)]
        return keys if move.attempt(self.seat.campaign).takes_several else keys[:1]

    def form_for(self, character: Callable[[], Character], typed: QueryDict) -> RollForm:
        """For a move, a term that was not sent is the move's own, so no cost is forgotten."""
        pick = str(typed.get("pick", ""))
        if not pick.startswith(PICK):
            return self.form_class(typed)
        move = require_move(character(), pick.removeprefix(PICK))
        if not move.check:
            raise Refused(f"{move.name} no longer has a check. Tap it again.")
        attempt, data = move.attempt(self.seat.campaign), typed.copy()
        data["pick"] = attempt.pick
        for name, value in self.form_class.holding(attempt).items():
            if value is not True:  # a tick that was taken off is not sent
                data.setdefault(name, str(value))
        form = self.form_class(data)
        form.move = move.name, move.effect
        return form

    def outlook_for(self, character: Character, typed: QueryDict) -> Outlook:
        try:
            form, hint = self.form_for(lambda: character, typed), ""
        except Refused as refused:
            return Outlook.of_nothing(str(refused))
        try:
            attempt = form.declared()
        except Refused as refused:  # a slip in one field does not put the others away
            hint = next(iter(refused.messages.values()))
            if "pick" in form.errors:
                return Outlook.of_nothing(hint)
            valid = typed.copy()
            for name in form.errors:
                valid.pop(name, None)
            valid.setlist("targets", typed.getlist("targets")[: limits.TARGETS])
            attempt = self.form_for(lambda: character, valid).declared()
        score, several = form.cleaned_data.get("score"), form.cleaned_data.get("several", True)
        return self._outlook(character, attempt, hint, score, several=several)

    def _outlook(
        self,
        character: Character,
        attempt: Attempt,
        hint: str = "",
        score: int | None = None,
        *,
        several: bool = False,
    ) -> Outlook:
        skill = self.skills.get(attempt.skill)
        if attempt.skill and not skill:
            return Outlook.of_nothing(NO_LONGER_LISTED)
        targets = [self.cast[key] for key in attempt.targets if key in self.cast]
        if len(targets) < len(attempt.targets):
            attempt, hint = attempt.aimed_at([each.key for each in targets]), NO_LONGER_HERE
        setup = Setup.of(self.seat, character, skill, None).aimed_at(targets)
        ability = attempt.rolled_with(setup)
        traits = [name for name, holds in self.form_class.traits(setup, attempt).items() if holds]
        traits.append("several" if several and attempt.takes_several else "one-target")
        if attempt.heals:
            traits.append("heals")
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
        if preview and attempt.move:  # its owner knows its check, and the button has its price
            tags = tuple(tag for tag in preview.tags if tag != attempt.check_name(setup))
            preview = replace(preview, tags=tags, sd=0)
        title = preview.title if preview else attempt.title(setup)
        button = self.form_class.button(setup, attempt)
        effect = str(attempt.effect or "")
        return Outlook(title, attempt.audience, traits, button, preview, hint, effect)


def _as_on_the_page(value: Any) -> str | list[str]:
    """Ticks hold a list: the values of those that are on."""
    if value is True:
        return ["on"]
    return value if isinstance(value, list) else str(value)
