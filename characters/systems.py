"""What this layer needs of a game system: how it keeps characters."""

from collections.abc import Iterator
from typing import Any, ClassVar, cast

from django import forms

from campaigns.models import Campaign, Seat
from characters.lookup import all_skills
from characters.models import Character, Skill
from characters.sheet import FIELDS, Sheet
from rules.limits import Limits
from web.edits import EditForm
from web.fields import Name, Number

AVERAGE_SCORE = 10


class SheetForm(EditForm):
    """A sheet as a form. `derived` works from whichever fields are valid so far."""

    template: ClassVar[str] = "characters/sheets/plain.html"
    abilities: ClassVar[tuple[str, ...]]
    score_limits: ClassVar[Limits]

    name = Name(label="Name")

    def __init__(self, seat: Seat, character: Character) -> None:
        super().__init__(initial=vars(Sheet.of(character)))
        self.seat, self.character = seat, character
        self.skills = all_skills(seat.campaign)
        for ability in self.abilities:
            self.fields[ability.lower()] = Number(
                self.score_limits,
                label=ability,
                required=not character.is_npc,
                initial=character.scores.get(ability, None if character.is_npc else AVERAGE_SCORE),
            )
        self.add_system_fields()
        if not character.is_run_by(seat.viewer):
            for field in self.fields.values():
                field.disabled = True

    @classmethod
    def limits(cls, name: str) -> Limits:
        """Of one of the sheet's numbers. One that this system lacks stays at its default."""
        if isinstance(field := cls.base_fields.get(name), Number):
            return Limits(cast(int, field.min_value), cast(int, field.max_value))
        return Limits(FIELDS[name].get_default(), FIELDS[name].get_default())

    def add_system_fields(self) -> None:
        """Those that depend on the character or the campaign."""

    def training(self) -> dict[str, int]:
        return dict(self.character.training)

    def sheet(self) -> Sheet:
        written = {name: value for name, value in self.valid().items() if name in FIELDS}
        return Sheet.of(self.character, scores=self.scores(), training=self.training(), **written)

    def derived(self) -> dict[str, Any]:
        return {}

    def so_far(self, name: str) -> Any:
        """A field's value, or None while what is typed there is not valid."""
        try:  # not from `cleaned_data`, which forgets a field that an action refused
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None

    def scores(self) -> dict[str, int]:
        typed = {ability: self.so_far(ability.lower()) for ability in self.abilities}
        return {ability: score for ability, score in typed.items() if score is not None}


class SkillForm(EditForm):
    name = Name(label="Name")


class SheetRules:
    """How one system keeps characters."""

    starting_sd: ClassVar[int] = 0
    has_advantage: ClassVar[bool] = False
    """Whether a condition may give advantage or disadvantage."""
    most_ranks: ClassVar[int] = 1
    """In one skill. With 1, a character only has it or not."""
    attack_pick: ClassVar[str] = ""
    """What a spreadsheet's attack rolls, if the system has such a check."""
    sheet_form: ClassVar[type[SheetForm]]
    skill_form: ClassVar[type[SkillForm]]

    def starter_skills(self) -> list[Skill]:
        return []

    def describe_skill(self, skill: Skill) -> str:
        """Its terms, besides its ability."""
        return ""

    def describe_training(self, before: Sheet, after: Sheet, skills: list[Skill]) -> Iterator[str]:
        """What changed besides the name and the scores, for the table to read."""
        yield from ()

    def described(self, skills: list[Skill]) -> list[tuple[Skill, str]]:
        return [(skill, self.describe_skill(skill)) for skill in skills]

    def apply_choices(self, character: Character, sheet: Sheet, *, by_gm: bool) -> Sheet:
        """Refuses what the writer may not choose, and counts what the choice uses up or earns."""
        return sheet

    def modifier(self, campaign: Campaign, score: int) -> int | None:
        """What a formula's `.mod` reads, if the system has such a thing."""
        return None

    def passive_scores(self, character: Character, skills: list[Skill]) -> dict[str, int | None]:
        """By discipline. Stress leaves the names and takes the scores."""
        return {}

    def known_scores(self, character: Character) -> dict[str, int]:
        """In the sheet's order, which PostgreSQL does not keep."""
        scores = character.scores
        return {name: scores[name] for name in self.sheet_form.abilities if name in scores}


def rules_of(campaign: Campaign) -> SheetRules:
    return campaign.game.part(SheetRules)
