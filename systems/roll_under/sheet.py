"""The 3d6 sheet: six abilities, and ranks in skills."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.template.defaultfilters import pluralize

from characters.models import Character, Skill
from characters.sheet import Sheet
from characters.systems import SheetForm, SheetRules, SkillForm
from rules import roll_under
from web.fields import Choice, Number, named
from web.text import signed


class RollUnderSheetForm(SheetForm):
    template = "roll_under/sheet.html"
    abilities = roll_under.ABILITIES
    score_limits = roll_under.SCORES
    good_for = {
        "Strength": "lift, force",
        "Dexterity": "dodge, sneak",
        "Constitution": "endure",
        "Intelligence": "recall, reason",
        "Wisdom": "judge, notice",
        "Charisma": "talk, lead",
    }

    def add_system_fields(self) -> None:
        for skill in self.skills:
            self.fields[_ranks(skill)] = Number(
                roll_under.RANKS,
                blank=0,
                label=skill.name,
                initial=self.character.training.get(skill.key, 0),
            )

    def training(self) -> dict[str, int]:
        ranks = {skill.key: self.so_far(_ranks(skill)) for skill in self.skills}
        return {key: count for key, count in ranks.items() if count}

    def describe_score(self, score: int) -> str:
        return f"check score {roll_under.check_score(score)}"

    def derived(self) -> dict[str, Any]:
        sheet = self.sheet_so_far()
        return {
            "sheet": sheet,
            "abilities": {
                name: [
                    (skill, self[_ranks(skill)], _target(sheet, skill))
                    for skill in self.skills
                    if skill.ability == name
                ]
                for name in self.abilities
            },
        }


class RollUnderSkillForm(SkillForm):
    ability = Choice(named(roll_under.ABILITIES), label="Usual ability", required=True)
    modifier = Number(roll_under.SKILL_MODIFIERS, blank=0, label="Modifier")


class RollUnderRules(SheetRules):
    most_ranks = roll_under.RANKS.high
    sheet_form = RollUnderSheetForm
    skill_form = RollUnderSkillForm

    def starter_skills(self) -> list[Skill]:
        return [Skill(**asdict(skill)) for skill in roll_under.STARTER_SKILLS]

    def describe_skill(self, skill: Skill) -> str:
        return signed(skill.modifier)

    def score_figure(self, character: Character, ability: str) -> str:
        return str(roll_under.check_score(character.scores[ability]))

    def skill_figure(self, character: Character, skill: Skill) -> str:
        ranks = character.training[skill.key]
        return ", ".join(
            filter(None, (f"{ranks} rank{pluralize(ranks)}", _target(character, skill)))
        )

    def remarks(self, character: Character) -> list[str]:
        return ["Under each score is its check score."]

    def open_choices(self, sheet: Sheet) -> list[str]:
        return [] if sheet.training else ["skills"]

    def describe_training(self, before: Sheet, after: Sheet, skills: list[Skill]) -> Iterator[str]:
        for skill in skills:
            old, new = before.training.get(skill.key, 0), after.training.get(skill.key, 0)
            if old != new:
                yield f"{skill} ranks {old} → {new}"


def _ranks(skill: Skill) -> str:
    return f"ranks-{skill.key}"


def _target(sheet: Character | Sheet, skill: Skill) -> str:
    """Nothing while the score is blank."""
    if skill.ability not in sheet.scores:
        return ""
    score, ranks = sheet.scores[skill.ability], sheet.training.get(skill.key, 0)
    return f"target {roll_under.Check(score, ranks, skill.modifier).target}"
