"""Rolling for places, for everyone at once."""

from dataclasses import dataclass

from msgspec.structs import replace

from campaigns.models import Seat
from campaigns.who import Who
from characters import conditions
from characters.actions.npcs import keep_score
from characters.lookup import chosen_skill
from characters.models import Character
from checks import dice, records
from checks.actions.settling import fix_choices
from checks.attempts import Setup
from checks.cards import Face
from checks.formulas import faces_of, refusing
from checks.sheet_numbers import with_own_values
from checks.systems import system_of
from rules import notation
from rules.turns import Names, ranked
from turns.card import MOST_DICE, OrderRecord, Placing
from turns.models import BY_FORMULA
from web.refusals import Refused


@dataclass(frozen=True)
class Method:
    by: str
    formula: str
    low_first: bool


def roll_for_order(
    seat: Seat, fighters: list[Character], method: Method, scores: dict[str, int]
) -> Names:
    if method.by == BY_FORMULA:
        formula = notation.parse(method.formula, stored=True)
        by, placings = formula.reading, [_by_formula(each, formula) for each in fighters]
    else:
        kind, _, choice = method.by.partition(":")
        skill = chosen_skill(seat.campaign, choice) if kind == "skill" else None
        ability = skill.ability if skill else choice
        for each in fighters:
            _require_score(each, ability, scores.get(each.key))
        by = str(skill or ability)
        placings = [_by_check(Setup.of(seat, each, skill, None), ability) for each in fighters]
    by_key = {each.who.key: each for each in placings}
    keys = ranked({key: each.total for key, each in by_key.items()}, low_first=method.low_first)
    records.post(seat.campaign, OrderRecord(by=by, placings=tuple(by_key[key] for key in keys)))
    return keys


def _require_score(character: Character, ability: str, typed: int | None) -> None:
    if ability not in character.scores:
        if typed is None:
            raise Refused(f"Type the {ability} of {character}.", f"score_{character.key}")
        keep_score(character, ability, typed)


def _by_check(setup: Setup, ability: str) -> Placing:
    """No verdict is given, so a passive score settles nothing."""
    character = setup.character
    terms = system_of(character.campaign).attempt(ability=ability).terms(setup)
    faces = terms.dice.roll(dice.die)
    if character.on_stage:
        fix_choices(character)
        conditions.use_up(character)
    placing = _placing(character, terms.shown_dice(faces), *terms.standing(faces))
    return replace(placing, tags=terms.manner())


def _by_formula(character: Character, formula: notation.Formula) -> Placing:
    with refusing(field="formula"):
        own = with_own_values(formula, character)
        rolled = own.roll(dice.die)
    faces = tuple(faces_of(rolled))
    if len(faces) > MOST_DICE:
        raise Refused(f"Use a formula of at most {MOST_DICE} dice.", "formula")
    return _placing(character, faces, rolled.total, own.reading if formula.names else "")


def _placing(character: Character, faces: tuple[Face, ...], total: int, added: str = "") -> Placing:
    return Placing(
        who=Who.of(character),
        dice=faces,
        sum=added,
        total=total,
        guarded=character.is_guarded,
        off_stage=not character.on_stage,
    )
