"""The 3d6 sheet: six abilities, and ranks in skills."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from characters.models import Skill
from characters.sheet import Sheet
from characters.systems import SheetForm, SheetRules, SkillForm
from rules import roll_under
from web.fields import Choice, Number, named
from web.text import signed


class RollUnderSheetForm(SheetForm):
    template = "roll_under/sheet.html"
    abilities = roll_under.ABILITIES
    score_limits = roll_under.SCORES

    def add_system_fields(self) -> None:
        for skill in self.skills:
            self.fields[_ranks(skill)] = Number(
                roll_under.RANKS,
                blank=0,
                label=skill.name,
                initial=self.character.training.get(skill.key, 0),
            )

    def training(self) -> dict[str, int]:
        ranks = {skill.key: self.cleaned_data[_ranks(skill)] for skill in self.skills}
        return {key: count for key, count in ranks.items() if count}

    def derived(self) -> dict[str, Any]:
        scores = self.scores()
        return {"abilities": [self._ability(name, scores.get(name)) for name in self.abilities]}

    def _ability(self, name: str, score: int | None) -> dict[str, Any]:
        return {
            "name": name,
            "field": self[name.lower()],
            "check_score": score and roll_under.check_score(score),
            "skills": [self._skill(s, score) for s in self.skills if s.ability == name],
        }

    def _skill(self, skill: Skill, score: int | None) -> dict[str, Any]:
        ranks = self.so_far(_ranks(skill))
        is_known = score is not None and ranks is not None
        check = roll_under.Check(score or 0, ranks, skill.modifier) if is_known else None
        return {"skill": skill, "field": self[_ranks(skill)], "check": check}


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

    def describe_training(self, before: Sheet, after: Sheet, skills: list[Skill]) -> Iterator[str]:
        for skill in skills:
            old, new = before.training.get(skill.key, 0), after.training.get(skill.key, 0)
            if old != new:
                yield f"{skill} ranks {old} → {new}"


def _ranks(skill: Skill) -> str:
    return f"ranks-{skill.key}"
