"""What the names in a formula stand for on a sheet."""

from characters.models import Character
from characters.systems import rules_of
from rules.notation import Formula, NotationError, Reference
from web.text import fold, same_name

Values = tuple[tuple[str, int], ...]
"""Each name as a formula spells it, with the value that it had."""


def value_of(name: Reference, character: Character) -> int | None:
    """A counter or number, and failing that a score. Accents count only to tell two apart."""
    word, rules = fold(name.word), rules_of(character.campaign)
    alike = [each for each in character.counters if fold(each.name) == word]
    found = [each for each in alike if same_name(each.name, name.word)] or alike
    if found and not name.is_modifier:
        return found[0].value if len(found) == 1 and not found[0].is_blank else None
    score = next((score for each, score in character.scores.items() if fold(each) == word), None)
    if score is None or name.of_target:
        return None
    return rules.modifier(character.campaign, score) if name.is_modifier else score


def values_for(formula: Formula, roller: Character, target: Character | None = None) -> Values:
    """Those that the sheets have."""
    sheets = ((name, target if name.of_target else roller) for name in formula.names)
    found = ((str(name), value_of(name, sheet)) for name, sheet in sheets if sheet)
    return tuple((name, value) for name, value in found if value is not None)


def own_values(formula: Formula, roller: Character | None) -> Values:
    """All of the roller's, or a NotationError."""
    if not formula.names:
        return ()
    values = values_for(formula, roller) if roller else ()
    for name in formula.given(dict(values)).names:
        if not name.of_target:
            raise NotationError(_why_lacking(name, roller), name.position)
    return values


def with_own_values(formula: Formula, roller: Character | None) -> Formula:
    return formula.given(dict(own_values(formula, roller)))


def _why_lacking(name: Reference, roller: Character | None) -> str:
    if roller is None:
        return f"{name} is read from a sheet, and this is rolled with none."
    if name.is_modifier and value_of(Reference(name.word), roller) is not None:
        return f"{roller}’s {name.word} has no modifier. Type {Reference(name.word)} for its value."
    word = fold(name.word)
    for each in roller.counters:
        if each.is_blank and fold(each.name) == word:
            return f"{roller}’s {each.name} is still blank. Fill it in first."
        if fold(each.name).startswith(f"{word} "):
            return f"{roller} has no {name.word}. For {each.name}, type {Reference(each.name)}."
    return f"{roller} has no counter, number or score called {name.word}."
