"""Rolling for places, for everyone at once."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from campaigns import feed
from campaigns.models import Campaign
from campaigns.who import Who
from characters import conditions
from characters.actions.npcs import require_score
from characters.lookup import NO_LONGER_LISTED, chosen_skill
from characters.models import Character, Skill
from checks import dice, records
from checks.actions.settling import fix_choices
from checks.attempts import Setup
from checks.cards import Face
from checks.formulas import faces_of, refusing, stored
from checks.sheet_numbers import with_own_values
from checks.systems import system_of
from rules import notation
from rules.turns import Names, ranked
from turns.card import MOST_DICE, OrderRecord, Placing
from turns.fight import Fight
from turns.models import BY_FORMULA, Method
from turns.sharing import Place, roller_of
from web.refusals import Refused


def roll_for_order(
    campaign: Campaign, places: list[Place], method: Method, scores: dict[str, int]
) -> list[Names]:
    """One roll for each place. `scores` answers, by key, for those whose score is still blank."""
    rollers = [roller_of(place) for place in places]
    if method.by != BY_FORMULA:
        _, ability = _check(campaign, method)
        for each in rollers:
            require_score(each, ability, scores.get(each.key), f"score_{each.key}")
    by, roll = _way_to_roll(campaign, method)
    return _post(campaign, method, by, [(place, roll(roller_of(place))) for place in places])


def roll_again(fight: Fight) -> Sequence[Names]:
    """A player's End turn can bring this about, so nothing stops it. The GM is told instead."""
    try:
        return _roll_again(fight)
    except Refused as refused:
        notice = f"The order was not rolled again, and stays as it was. {refused}"
        feed.tell_gm(fight.campaign, notice)
        return fight.order.by_place


def keys_of(place: Place) -> Names:
    return tuple(each.key for each in place)


def _roll_again(fight: Fight) -> list[Names]:
    """One roll that fails stops no other, or an NPC who is off stage could be noticed."""
    places = fight.by_place
    places.sort(key=lambda place: (roller_of(place).is_npc, roller_of(place).pk))
    by, roll = _way_to_roll(fight.campaign, fight.method)
    rolled, failed = [], {}
    for place in places:
        roller = roller_of(place)
        try:
            rolled.append((place, roll(roller)))
        except Refused as refused:
            why = str(refused)
            failed[keys_of(place)] = why if roller.name in why else f"{roller}: {why}"
    reasons = " ".join(failed.values())
    if all(placing.off_stage for _, placing in rolled):
        raise Refused(reasons)
    lineup = _post(fight.campaign, fight.method, by, rolled)
    if failed:
        feed.tell_gm(fight.campaign, f"Those who cannot roll go last. {reasons}")
    return [*lineup, *failed]


def _way_to_roll(campaign: Campaign, method: Method) -> tuple[str, Callable[[Character], Placing]]:
    """What the card calls it, and what rolls it for one character."""
    if method.by == BY_FORMULA:
        formula = stored(method.formula)
        return formula.reading, lambda roller: _by_formula(roller, formula)
    skill, ability = _check(campaign, method)
    return str(skill or ability), lambda roller: _by_check(roller, skill, ability)


def _post(
    campaign: Campaign, method: Method, by: str, rolled: list[tuple[Place, Placing]]
) -> list[Names]:
    """Returns the places as the card ranks them."""
    placings = {
        each.who.key: replace(each, fellows=_count_fellows(place)) for place, each in rolled
    }
    keys = ranked({key: each.total for key, each in placings.items()}, low_first=method.low_first)
    records.post(campaign, OrderRecord(by=by, placings=tuple(placings[key] for key in keys)))
    members = {each.who.key: keys_of(place) for place, each in rolled}
    return [members[key] for key in keys]


def _count_fellows(place: Place) -> int:
    return sum(each.on_stage == roller_of(place).on_stage for each in place) - 1


def _check(campaign: Campaign, method: Method) -> tuple[Skill | None, str]:
    kind, _, choice = method.by.partition(":")
    if not choice:  # a file keeps no trace of a skill that was removed
        raise Refused(NO_LONGER_LISTED)
    skill = chosen_skill(campaign, choice) if kind == "skill" else None
    return skill, skill.ability if skill else choice


def _by_check(character: Character, skill: Skill | None, ability: str) -> Placing:
    """No verdict is given, so a passive score settles nothing."""
    if ability not in character.scores:
        raise Refused(f"{character} has no {ability} yet.")
    attempt = system_of(character.campaign).attempt(ability=ability)
    terms = attempt.terms(Setup(character, skill, by_gm=True))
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
