from characters.models import Character, Skill
from checks.picks import Pick
from rules import roll_under
from systems.roll_under.house_rules import house_rules


def picks(character: Character, skills: list[Skill]) -> list[Pick]:
    """Each button shows what the dice must come under."""

    def target(ability: str, ranks: int = 0, modifier: int = 0) -> str:
        score = character.scores.get(ability)
        return str(roll_under.Check(score, ranks, modifier).target) if score else "?"

    def score(ability: str) -> str:
        return f"score {character.scores.get(ability, '?')}"

    lead = "up to" if house_rules(character.campaign).equal_succeeds else "under"
    return [
        *(
            Pick("ability", name, name, target(name), score(name), lead=lead)
            for name in roll_under.ABILITIES
        ),
        *(
            Pick(
                "skill",
                skill.key,
                skill.name,
                figure=target(skill.ability, character.training.get(skill.key, 0), skill.modifier),
                detail=skill.ability,
                is_favourite=skill.key in character.training,
            )
            for skill in skills
        ),
    ]
