"""What this layer needs of a game system: how it keeps characters."""

from collections.abc import Iterator
from typing import Any, ClassVar, cast

from django import forms

from campaigns.models import Campaign, Seat
from characters.lookup import all_skills
from characters.models import Character, Skill
from characters.models.sheet import ABOUT_LENGTH
from characters.sheet import FIELDS, Extras, Sheet
from characters.vitals_fields import stated_field
from pictures.forms import PictureField
from rules.limits import Limits
from web.edits import EditForm
from web.fields import Name, Note, Number
from web.fingerprints import fingerprint

AVERAGE_SCORE = 10


class SheetForm(EditForm):
    """A sheet as a form. `derived` works from whichever fields are valid so far."""

    template: ClassVar[str] = "characters/sheets/plain.html"
    abilities: ClassVar[tuple[str, ...]]
    score_limits: ClassVar[Limits]
    good_for: ClassVar[dict[str, str]] = {}
    """By ability, in a word or two."""

    name = Name(label="Name")
    picture = PictureField("portrait")
    about = Note(
        label="About",
        max_length=ABOUT_LENGTH,
        placeholder="Who they are, in a line or two. The party can read it.",
    )

    def __init__(self, seat: Seat, character: Character) -> None:
        super().__init__(initial=vars(Sheet.of(character)) | {"picture": character.picture})
        self.seat, self.character = seat, character
        self.skills = all_skills(seat.campaign)
        for ability in self.abilities:
            self.fields[ability.lower()] = Number(
                self.score_limits,
                label=ability,
                required=not character.is_npc,
                initial=character.scores.get(ability, None if character.is_npc else AVERAGE_SCORE),
            )
        starting = (each.counter for each in seat.campaign.starting_counters.all())
        # By name, since those of a character that is not yet made have no keys.
        self._counters = {
            f"stated-{fingerprint(each.name)}": each
            for each in (character.counters if character.pk else starting)
        }
        self.fields |= {name: stated_field(each) for name, each in self._counters.items()}
        if character.is_npc:
            self.fields["about"].widget.attrs["placeholder"] = "Players read it on an open sheet."
        self.add_system_fields()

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

    def extras(self) -> Extras:
        data = {name: value for name, value in self.valid().items() if name in self.changed}
        stated = ((each.name, data.get(name)) for name, each in self._counters.items())
        return Extras(data.get("picture"), tuple((n, v) for n, v in stated if v is not None))

    def sheet_so_far(self) -> Sheet:
        typed = {name: self.so_far(name) for name in FIELDS.keys() & self.fields.keys()}
        valid = {name: value for name, value in typed.items() if value is not None}
        return Sheet.of(self.character, scores=self.scores(), training=self.training(), **valid)

    def derived(self) -> dict[str, Any]:
        return {}

    def score_fields(self) -> Iterator[tuple[forms.BoundField, str, str]]:
        """Each with what it is good for, and what it comes to."""
        scores = self.scores()
        for name in self.abilities:
            comes_to = self.describe_score(scores[name]) if name in scores else ""
            yield self[name.lower()], self.good_for.get(name, ""), comes_to

    def describe_score(self, score: int) -> str:
        return ""

    def counter_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._counters]

    def further_fields(self) -> list[forms.BoundField]:
        """A system's own, if it has no template that places them."""
        placed = {*SheetForm.base_fields, *self._counters, *map(str.lower, self.abilities)}
        return [field for field in self.visible_fields() if field.name not in placed]

    def blanks(self) -> list[str]:
        return [each.name for name, each in self._counters.items() if self.so_far(name) is None]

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
    sheet_tools: ClassVar[str] = ""
    """A template of buttons for the foot of a sheet."""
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

    def standing(self, character: Character) -> str:
        """Under its name, such as “Level 3”."""
        return ""

    def score_figure(self, character: Character, ability: str) -> str:
        """What a score that it has comes to in a check."""
        return ""

    def skill_figure(self, character: Character, skill: Skill) -> str:
        """The same, of a skill that it has. An NPC may lack the score."""
        return ""

    def remarks(self, character: Character) -> list[str]:
        """Sentences for under its scores."""
        return []

    def open_choices(self, sheet: Sheet) -> list[str]:
        """What its player may still choose, in a few words each."""
        return []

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
