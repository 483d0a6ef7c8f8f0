"""The d20 sheet: scores, a level, proficient abilities, disciplines and SD."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.template.defaultfilters import pluralize

from campaigns.models import Campaign
from characters.models import Character, Skill
from characters.sheet import Sheet
from characters.systems import SheetForm, SheetRules, SkillForm
from rules import d20
from systems.d20.house_rules import house_rules
from systems.d20.levels import choices
from web.fields import Choice, Choices, Number, Segments, named
from web.text import listed, signed


class D20SheetForm(SheetForm):
    template = "d20/sheet.html"
    abilities = d20.ABILITIES
    score_limits = d20.SCORES
    good_for = {
        "Strength": "lift, force",
        "Agility": "dodge, sneak",
        "Constitution": "endure",
        "Knowledge": "recall, notice",
        "Wisdom": "judge, track",
        "Influence": "talk, lead",
    }

    level = Number(d20.LEVELS, label="Level")
    sd_max = Number(d20.SD, required=True, label="SD maximum")
    swaps = Number(choices.SWAPS, label="Swaps")
    proficient = Choices(choices=named(d20.ABILITIES), required=False)
    disciplines = Choices(required=False)

    def add_system_fields(self) -> None:
        character = self.character
        self.offer("disciplines", [(skill.key, skill.name) for skill in self.skills])
        self.fields["disciplines"].initial = list(character.training)
        self.fields["sd_max"].disabled = self.fields["swaps"].disabled = not self.seat.is_gm
        self.fields["level"].disabled = character.has_rolled and not self.seat.is_gm

    def full_clean(self) -> None:
        # A level that was typed before the first roll is refused in words, not left out.
        if "level" in self.changed and self.data["level"].strip():
            self.fields["level"].disabled = False
        super().full_clean()

    def clean_level(self) -> int:
        return self.cleaned_data["level"] or self.character.level

    def clean_proficient(self) -> list[str]:
        return [name for name in self.abilities if name in self.cleaned_data["proficient"]]

    def clean_swaps(self) -> int:
        swaps = self.cleaned_data["swaps"]
        return self.character.swaps if swaps is None else int(swaps)

    def training(self) -> dict[str, int]:
        """From the list as it is now, so that a tick on one that has gone spoils no other."""
        ticked = self["disciplines"].value() or ()
        return {skill.key: 1 for skill in self.skills if skill.key in ticked}

    def describe_score(self, score: int) -> str:
        return f"{signed(d20.modifier(score, house_rules(self.seat.campaign)))} to rolls"

    def derived(self) -> dict[str, Any]:
        sheet = self.sheet_so_far()
        return {
            "bonus": d20.proficiency_bonus(sheet.level),
            "proficient": choices.ability_quota(sheet),
            "disciplines": choices.discipline_quota(sheet),
            "sheet": sheet,
            "abilities": {
                name: [
                    (skill, _bonus(self.seat.campaign, sheet, name, proficient=True))
                    for skill in self.skills
                    if skill.ability == name
                ]
                for name in self.abilities
            },
        }


def _bonus(campaign: Campaign, sheet: Character | Sheet, ability: str, *, proficient: bool) -> str:
    """Nothing while the score is blank."""
    if ability not in sheet.scores:
        return ""
    score, house = sheet.scores[ability], house_rules(campaign)
    return signed(
        d20.Check(score=score, level=sheet.level, proficient=proficient, house=house).bonus
    )


def _passive_rule(sense: d20.Sense) -> str:
    does = "spots" if sense is d20.Sense.PERCEPTION else "slips by"
    return f"{does} with no roll"


STARTER_SENSES = {
    each.name.casefold(): each.sense for each in d20.STARTER_DISCIPLINES if each.sense
}


class DisciplineForm(SkillForm):
    ability = Choice(named(d20.ABILITIES), label="Ability", required=True)
    aim = Choice(
        [
            (d20.Aim.WORLD, "The world"),
            (d20.Aim.CREATURE, "A creature"),
            (d20.Aim.EITHER, "Either"),
        ],
        label="Works on",
        required=True,
        initial=d20.Aim.WORLD,
        widget=Segments,
    )
    target_ability = Choice(
        [("", "The same ability"), *named(d20.ABILITIES)], label="A creature resists with"
    )
    sense = Choice(
        [
            ("", "None"),
            *((each, f"Against {each.opposed_by}, {_passive_rule(each)}") for each in d20.Sense),
        ],
        label="Passive rule against a creature",
        help_text="A new Perception or Stealth gets its own.",
    )

    def clean(self) -> None:
        data = self.cleaned_data
        is_chosen = data.get("sense") and "sense" in self.changed
        if not self.initial and not is_chosen:
            data["sense"] = STARTER_SENSES.get(data.get("name", "").casefold(), "")
        if data.get("sense") and (is_chosen or not self.initial):
            needed = d20.Sense(data["sense"]).opposed_by
            data["target_ability"] = data.get("target_ability") or needed
            if is_chosen and (data.get("aim") == d20.Aim.WORLD or data["target_ability"] != needed):
                self.add_error("sense", f"For that it must work on a creature’s {needed}.")


class D20Rules(SheetRules):
    starting_sd = d20.STARTING_SD
    has_advantage = True
    attack_pick = "action:attack"
    sheet_tools = "d20/sheet_tools.html"
    sheet_form = D20SheetForm
    skill_form = DisciplineForm

    def modifier(self, campaign: Campaign, score: int) -> int:
        return d20.modifier(score, house_rules(campaign))

    def starter_skills(self) -> list[Skill]:
        return [Skill(**asdict(d) | {"sense": d.sense or ""}) for d in d20.STARTER_DISCIPLINES]

    def describe_skill(self, skill: Skill) -> str:
        if skill.aim == d20.Aim.WORLD:
            return "on the world"
        against = f"against a creature’s {skill.target_ability or skill.ability}"
        if skill.sense and d20.Sense(skill.sense).opposed_by == skill.target_ability:
            against += f", where a passive score {_passive_rule(d20.Sense(skill.sense))}"
        return against if skill.aim == d20.Aim.CREATURE else f"on the world, or {against}"

    def describe_training(self, before: Sheet, after: Sheet, skills: list[Skill]) -> Iterator[str]:
        if before.level != after.level:
            yield f"level {before.level} → {after.level}"
        is_explained = before.level != after.level or before.training != after.training
        if before.swaps != after.swaps and not is_explained:
            yield f"swaps {before.swaps} → {after.swaps}"
        if before.sd_max != after.sd_max:
            yield f"SD maximum {before.sd_max} → {after.sd_max}"
        for ability in d20.ABILITIES:
            if (ability in before.proficient) != (ability in after.proficient):
                state = "now" if ability in after.proficient else "no longer"
                yield f"{state} proficient in {ability}"
        for skill in skills:
            if (skill.key in before.training) != (skill.key in after.training):
                yield f"{'chose' if skill.key in after.training else 'dropped'} {skill}"

    def standing(self, character: Character) -> str:
        return f"Level {character.level}"

    def score_figure(self, character: Character, ability: str) -> str:
        proficient = ability in character.proficient
        return _bonus(character.campaign, character, ability, proficient=proficient)

    def skill_figure(self, character: Character, skill: Skill) -> str:
        bonus = _bonus(character.campaign, character, skill.ability, proficient=True)
        score = character.scores.get(skill.ability)
        return f"{bonus}, passive {d20.passive_score(score, chosen=True)}" if score else ""

    def remarks(self, character: Character) -> list[str]:
        level, where = character.level, listed(character.proficient)
        bonus = signed(d20.proficiency_bonus(level))
        remarks = [f"Bonus {bonus}{f' in {where}' if where else ''}. Cap {d20.cap(level)} SD."]
        for excess, what, endings in (
            (choices.ability_quota(character).excess, "proficient abilit", "y,ies"),
            (choices.discipline_quota(character).excess, "discipline", "s"),
        ):
            if excess:
                more = f"{excess} more {what}{pluralize(excess, endings)}"
                remarks.append(f"{more} than this level allows.")
        return remarks

    def open_choices(self, sheet: Sheet) -> list[str]:
        return choices.open_choices(sheet)

    def apply_choices(self, character: Character, sheet: Sheet, *, by_gm: bool) -> Sheet:
        return choices.apply_choices(character, sheet, by_gm=by_gm)

    def passive_scores(self, character: Character, skills: list[Skill]) -> dict[str, int | None]:
        stressed = character.campaign.stressed
        return {
            skill.name: d20.passive_score(
                character.scores[skill.ability], chosen=True, stressed=stressed
            )
            for skill in skills
            if skill.key in character.training
        }
