from characters.models import Character, Skill
from checks.picks import Pick
from rules import d20
from systems.d20.house_rules import house_rules
from web.text import signed


def bonus(character: Character, ability: str, *, proficient: bool) -> int | None:
    """None while an NPC's score is blank."""
    if ability not in character.scores:
        return None
    house = house_rules(character.campaign)
    score, level = character.scores[ability], character.level
    return d20.Effort(score=score, level=level, proficient=proficient, house=house).bonus


def is_spell(action: str) -> bool:
    return action not in ("", "attack")


def usual_ability(character: Character, action: str) -> str:
    """Only a first offer: the one last used for this action, or else the likeliest."""
    likely = ("Strength", "Agility") if action == "attack" else ("Knowledge", "Wisdom")

    def added(name: str) -> int:
        found = bonus(character, name, proficient=name in character.proficient)
        return d20.MODIFIERS.low if found is None else found

    return str(character.habits.get(action) or max(likely, key=added))


def picks(character: Character, skills: list[Skill]) -> list[Pick]:
    """Each button shows what is added to the die."""

    def figure(ability: str, proficient: bool) -> str:
        added = bonus(character, ability, proficient=proficient)
        return "?" if added is None else signed(added)

    def ability(name: str) -> Pick:
        proficient = name in character.proficient
        detail = f"{character.scores.get(name, 'blank')}{' · prof.' * proficient}"
        return Pick("ability", name, name, figure(name, proficient), detail)

    def discipline(skill: Skill) -> Pick:
        chosen = skill.key in character.training
        added = figure(skill.ability, chosen)
        return Pick("skill", skill.key, skill.name, added, skill.ability, skill.also_called, chosen)

    def action(key: str, rule: d20.Action) -> Pick:
        is_usual = key in ("attack", character.habits.get("kind", "spell"))
        detail = "uncontested for friends" if rule.heals else f"against {rule.target_ability}"
        family = "Spell" if is_spell(key) else ""
        return Pick("action", key, rule.name, detail=detail, is_favourite=is_usual, family=family)

    return [
        *map(ability, d20.ABILITIES),
        *(action(key, rule) for key, rule in d20.ACTIONS.items()),
        *map(discipline, skills),
    ]
