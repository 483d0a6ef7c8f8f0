"""Rolling for places, for everyone at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns import feed
from campaigns.models import Audience, Campaign
from campaigns.who import Who
from characters import conditions
from characters.actions.npcs import keep_score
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
    if method.by == BY_FORMULA:
        formula = stored(method.formula)
        by, placings = formula.reading, [_by_formula(each, formula) for each in rollers]
    else:
        skill, ability = _check(campaign, method)
        for each in rollers:
            _require_score(each, ability, scores.get(each.key))
        by = str(skill or ability)
        placings = [_by_check(Setup(each, skill, by_gm=True), ability) for each in rollers]
    by_key = {
        each.who.key: replace(each, fellows=_count_fellows(place))
        for each, place in zip(placings, places, strict=True)
    }
    keys = ranked({key: each.total for key, each in by_key.items()}, low_first=method.low_first)
    records.post(campaign, OrderRecord(by=by, placings=tuple(by_key[key] for key in keys)))
    members = {roller_of(place).key: keys_of(place) for place in places}
    return [members[key] for key in keys]


def roll_again(fight: Fight) -> Sequence[Names]:
    """A player's End turn can bring this about, so nothing stops it. The GM is told instead."""
    try:
        return _roll_again(fight)
    except Refused as refused:
        _tell_gm(fight, f"The order was not rolled again, and stays as it was. {refused}")
        return fight.order.by_place


def keys_of(place: Place) -> Names:
    return tuple(each.key for each in place)


def _count_fellows(place: Place) -> int:
    return sum(each.on_stage == roller_of(place).on_stage for each in place) - 1


def _roll_again(fight: Fight) -> list[Names]:
    places = [[fight.cast[key] for key in place] for place in fight.order.by_place]
    places.sort(key=lambda place: (roller_of(place).is_npc, roller_of(place).pk))
    lacks = _lacking(fight, [roller_of(place) for place in places])
    rolling = [place for place in places if roller_of(place) not in lacks]
    if not any(roller_of(place).on_stage for place in rolling):
        raise Refused(" ".join(lacks.values()))
    rolled = roll_for_order(fight.campaign, rolling, fight.method, {})
    if lacks:
        _tell_gm(fight, f"Those who cannot roll go last. {' '.join(lacks.values())}")
    return [*rolled, *(keys_of(place) for place in places if place not in rolling)]


def _lacking(fight: Fight, rollers: list[Character]) -> dict[Character, str]:
    """Those whose sheets lack a number for the roll, and which."""
    if fight.method.by != BY_FORMULA:
        _, ability = _check(fight.campaign, fight.method)
        return {c: f"{c} has no {ability} yet." for c in rollers if ability not in c.scores}
    formula, lacks = stored(fight.method.formula), {}
    for each in rollers:
        try:
            with_own_values(formula, each)
        except notation.NotationError as error:
            lacks[each] = error.message
    return lacks


def _tell_gm(fight: Fight, sentence: str) -> None:
    feed.announce(fight.campaign, sentence, audience=Audience.SECRET)


def _check(campaign: Campaign, method: Method) -> tuple[Skill | None, str]:
    kind, _, choice = method.by.partition(":")
    if not choice:  # a file keeps no trace of a skill that was removed
        raise Refused(NO_LONGER_LISTED)
    skill = chosen_skill(campaign, choice) if kind == "skill" else None
    return skill, skill.ability if skill else choice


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
