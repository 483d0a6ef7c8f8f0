"""Whether a sheet, a skill, an attempt or a roll is one that the rules could have made."""

from collections.abc import Collection
from typing import Any

from campaigns import limits
from characters.models import COLOURS, NPC_COLOUR
from checks.attempts import Attempt
from checks.cards import Who
from checks.records import AnyRecord, CheckRecord, ContestRecord, DiceRecord
from checks.terms import Terms
from rules import d20, notation, roll_under
from rules.dice import Faces
from rules.limits import Limits
from rules.notation.limits import MAX_DICE, MAX_SIDES
from systems.d20.terms import ADVANTAGE, DISADVANTAGE, UNCONTESTED, UNTARGETED
from transfer.faults import Fault, require, require_among, require_within, within
from transfer.free_dice import vet_total
from transfer.schema import SheetTerms, SkillTerms
from transfer.systems import Allowed
from web.text import NAME_LENGTH, tidy

ANY_COLOUR = Limits(NPC_COLOUR, COLOURS[-1])
ATTEMPT_NUMBERS = {
    "sd_cost": d20.SD,
    "boost": d20.SD,
    "modifier": d20.MODIFIERS,
    "target_score": d20.SCORES,
    "dc": d20.DCS,
    "dc_shift": d20.DC_SHIFTS,
    "fee": d20.FEES,
    "difficulty": roll_under.DIFFICULTIES,
}


class Names:
    """Names that must differ, as they must when they are typed."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._taken: set[str] = set()

    def take(self, name: str, path: str = "name") -> None:
        require(name.casefold() not in self._taken, path, f"“{name}” is there twice.")
        require(len(self._taken) < self.most, "", f"is past the limit of {self.most}.")
        self._taken.add(name.casefold())


def clean_name(typed: str, path: str = "name") -> str:
    name = tidy(typed)
    require(name, path, "must not be blank.")
    # Normalising can lengthen a name.
    require(len(name) <= NAME_LENGTH, path, f"is over {NAME_LENGTH} characters.")
    return name


def vet_skill(skill: SkillTerms, allowed: Allowed) -> None:
    skill.name = clean_name(skill.name)
    require_among(allowed.abilities, skill.ability, "ability")
    require_within(allowed.skill_modifiers, skill.modifier, "modifier")
    require_among(tuple(d20.Aim), skill.aim, "aim")
    require_among(("", *allowed.abilities), skill.target_ability, "target_ability")
    require_among(("", *d20.Sense), skill.sense, "sense")


def vet_sheet(sheet: SheetTerms, allowed: Allowed, *, is_npc: bool = False) -> None:
    sheet.name = clean_name(sheet.name)
    for ability, score in sheet.scores.items():
        require_among(allowed.abilities, ability, "scores")
        require_within(allowed.scores, score, f"scores.{ability}")
    for ability in allowed.abilities:
        require(is_npc or ability in sheet.scores, f"scores.{ability}", "is missing.")
    require_within(allowed.levels, sheet.level, "level")
    require_within(allowed.levels, sheet.highest_level, "highest_level")
    sheet.highest_level = max(sheet.highest_level, sheet.level)
    require_within(allowed.swaps, sheet.swaps, "swaps")
    require_within(allowed.sd, sheet.sd_max, "sd_max")
    sheet.proficient = chosen_among(allowed.proficiencies, sheet.proficient, "proficient")
    with within("saved_rolls"):
        sheet.saved_rolls = _saved_rolls(sheet.saved_rolls)


def chosen_among(choices: Collection[str], chosen: list[str], path: str) -> list[str]:
    """Each once, in the usual order."""
    for place, choice in enumerate(chosen):
        require_among(choices, choice, f"{path}[{place}]")
    return [choice for choice in choices if choice in chosen]


def _saved_rolls(saved: dict[str, str]) -> dict[str, str]:
    names, cleaned = Names(limits.SAVED_ROLLS), {}
    for typed, formula in saved.items():
        name = clean_name(typed, "")
        names.take(name, name)
        require(not notation.is_formula(name), name, "reads as a formula itself.")
        try:
            notation.parse(formula, stored=True)
        except notation.NotationError as error:
            raise Fault(name, error.message) from None
        cleaned[name] = tidy(formula)
    return cleaned


def vet_attempt(attempt: Attempt, allowed: Allowed) -> None:
    require(isinstance(attempt, allowed.attempt), "system", "is not this campaign’s.")
    choices = {
        "ability": allowed.abilities,
        "target_ability": allowed.abilities,
        "action": allowed.actions,
        "edge": (ADVANTAGE, DISADVANTAGE),
        "aim": (UNTARGETED, UNCONTESTED),
    }
    parts: dict[str, Any] = {"": attempt, "ruling.": attempt.ruling}
    for prefix, part in parts.items():
        for name in part.__struct_fields__:
            value = getattr(part, name)
            if name in choices:
                require_among(("", *choices[name]), value, prefix + name)
            elif name in ATTEMPT_NUMBERS and value is not None:
                require_within(ATTEMPT_NUMBERS[name], value, prefix + name)


def vet_who(who: Who, path: str = "who") -> None:
    require(who.name.strip(), f"{path}.name", "must not be blank.")
    require_within(ANY_COLOUR, who.colour, f"{path}.colour")


def vet_record(record: AnyRecord, allowed: Allowed) -> None:
    require(isinstance(record, allowed.records), "kind", "is not one that this system has.")
    if isinstance(record, CheckRecord):
        require(record.terms, "terms", "must not be empty.")
        for version, terms in enumerate(record.terms):
            _vet_roller(terms, f"terms[{version}]", record.faces, "faces", allowed)
    elif isinstance(record, ContestRecord):
        require(record.terms, "terms", "must not be empty.")
        for version, sides in enumerate(record.terms):
            for place, (side, faces) in enumerate(zip(sides, record.faces, strict=True)):
                path = f"terms[{version}][{place}]"
                require(not side.waived, f"{path}.waived", "a contest is always rolled.")
                _vet_roller(side, path, faces, f"faces[{place}]", allowed)
    elif isinstance(record, DiceRecord):
        vet_who(record.who)
        require(len(record.dice) <= MAX_DICE, "dice", f"has more than the limit of {MAX_DICE:,}.")
        for place, die in enumerate(record.dice):
            require_within(Limits(1, MAX_SIDES), die.sides, f"dice[{place}].sides")
            require_within(Limits(1, die.sides), die.face, f"dice[{place}].face")
        vet_total(record)
    else:
        vet_who(record.who)
        require_within(Limits(1, d20.SD.high), record.sd, "sd")


def _vet_roller(terms: Terms, path: str, faces: Faces, faces_path: str, allowed: Allowed) -> None:
    require(isinstance(terms, allowed.terms), f"{path}.type", "is not this campaign’s system.")
    vet_who(terms.who, f"{path}.who")
    require_within(allowed.sd, terms.sd, f"{path}.sd")
    dice = terms.dice
    # A correction can take advantage away, which leaves a die to spare.
    fewest, most = (dice.count, allowed.most_faces) if terms.needs_roll else (0, 0)
    if not fewest <= len(faces) <= most:
        raise Fault(faces_path, f"this roll takes {fewest} dice, not {len(faces)}.")
    for place, face in enumerate(faces):
        require_within(Limits(1, dice.sides), face, f"{faces_path}[{place}]")
