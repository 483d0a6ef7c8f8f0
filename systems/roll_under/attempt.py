from checks.attempts import Attempt, Setup
from rules import roll_under
from systems.roll_under.house_rules import house_rules
from systems.roll_under.terms import RollUnderTerms
from web.text import signed


class RollUnderAttempt(Attempt, frozen=True, kw_only=True, tag="roll_under"):
    difficulty: int = 0

    allowed = {"difficulty": roll_under.DIFFICULTIES}

    def called_terms(self) -> list[str]:
        return [*self.kept_terms(), *super().called_terms()]

    def kept_terms(self) -> list[str]:
        difficulty = [f"difficulty {signed(self.difficulty)}"] if self.difficulty else []
        ability = [f"with {self.ability}"] if self.skill and self.ability else []
        return [*ability, *difficulty]

    def terms(self, setup: Setup) -> RollUnderTerms:
        character, skill, ability = setup.character, setup.skill, self.rolled_with(setup)
        strikes = character.is_npc and self.wants_target(setup)
        return RollUnderTerms(
            **self.common_terms(setup),
            strikes_at=str(self.opponent(setup) or "") if strikes else "",
            ability=ability,
            check=roll_under.Check(
                ability=character.scores[ability],
                ranks=character.training.get(skill.key, 0) if skill else 0,
                skill_modifier=skill.modifier if skill else 0,
                difficulty=self.difficulty,
                house=house_rules(character.campaign),
                conditions=self.sways(setup),
            ),
        )
