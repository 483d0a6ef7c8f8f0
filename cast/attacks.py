"""The Attack, To hit and Damage columns, each set of which is a move."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from cast import cells
from cast.columns import ATTACK, DAMAGE, HEADINGS, TO_HIT, Vocabulary
from checks.by_formula.attempt import FormulaAttempt
from checks.by_formula.fields import read_check
from checks.effects import Effect
from checks.line.reading import read_formula
from checks.moves.move import Move
from rules import notation
from web.text import LONG_LINE_LENGTH, tidy

BRACKETED = re.compile(r"(?P<name>.*?) ?\((?P<ability>[^()]+)\)")
AVERAGE_FIRST = re.compile(r"\d+ ?\((?P<dice>[^()]*d\d[^()]*)\)(?P<words>[^()]*)", re.IGNORECASE)
HEALS = re.compile(r"\bheal(s|ing)?\b", re.IGNORECASE)


class Attack(NamedTuple):
    name: str
    ability: str
    """Empty if the cell does not say."""
    damage: str
    to_hit: str = ""
    """A formula and its goal, in place of the system's attack."""

    def onto(self, old: Move | None, vocabulary: Vocabulary) -> Move:
        """Over a move of its name, it changes only what its cells say."""
        move = self._armed(old, vocabulary)
        return move.with_check(FormulaAttempt(formula=self.to_hit)) if self.to_hit else move

    def _armed(self, old: Move | None, vocabulary: Vocabulary) -> Move:
        effect = Effect(formula=self.damage) if self.damage else None
        usual = next(iter(vocabulary.attacks.values()), None)
        if old is None:
            return Move(
                name=self.name, check=vocabulary.attacks.get(self.ability, usual), effect=effect
            )
        is_plain = old.check in vocabulary.attacks.values()
        check = vocabulary.attacks.get(self.ability, old.check) if is_plain else old.check
        heals = bool(old.effect and old.effect.heals)
        return replace(
            old, check=check, effect=replace(effect, heals=heals) if effect else old.effect
        )


def name_and_ability(cell: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Other words in brackets are part of the name."""
    name, ability = cell, ""
    if found := BRACKETED.fullmatch(tidy(cell[:LONG_LINE_LENGTH])):
        match = vocabulary.match(found["ability"])
        if match and match.meaning in vocabulary.attacks:
            name, ability = found["name"], match.meaning
    name = cells.name(name)
    if name and (notation.is_formula(name) or not any(each.isalpha() for each in name)):
        raise cells.BadCell(f"“{name}” is a number or dice, and this column holds a move’s name")
    return name, ability


def to_hit(cell: str) -> str:
    typed = tidy(notation.respell(cells.text(cell)[:LONG_LINE_LENGTH]))
    try:
        if typed:
            read_check(typed, in_move=True)
    except notation.NotationError as error:
        if cells.is_bonus(typed):
            whole = "a whole formula and goal, such as 1d20 + 4 >= @target.AC"
            raise cells.BadCell(f"this takes {whole}. Type one, or leave the column out") from None
        raise cells.BadCell(error.message.removesuffix(".")) from None
    return typed


def damage(cell: str) -> str:
    """`5 (1d6+2) slashing` is its dice and its words."""
    typed = tidy(cells.text(cell))
    if len(typed) > LONG_LINE_LENGTH:
        raise cells.BadCell(
            f"this has {len(typed):,} characters, and the most is {LONG_LINE_LENGTH:,}"
        )
    if HEALS.search(typed):
        raise cells.BadCell("this column harms. Add a move that heals on the NPC’s sheet")
    if found := AVERAGE_FIRST.fullmatch(typed):
        typed = found["dice"] + found["words"]
    try:
        if typed:
            read_formula(typed)
    except notation.NotationError as error:
        raise cells.BadCell(error.message.removesuffix(".")) from None
    return notation.respell(typed).strip()


def unnamed(number: int) -> str:
    """As the columns are headed: Attack, Attack 2."""
    return f"{HEADINGS[ATTACK][0]} {number}".removesuffix(" 1")


def as_cells(move: Move, vocabulary: Vocabulary) -> dict[str, str] | None:
    """None for a move that holds more than its cells could bring back."""
    abilities = [ability for ability, check in vocabulary.attacks.items() if check == move.check]
    named = (move.name, *(f"{move.name} ({ability})" for ability in abilities))
    formula = move.effect.formula if move.effect else ""
    aim = (move.check or {}).get("formula", "")
    for name in named:
        try:
            attack = Attack(*name_and_ability(name, vocabulary), damage(formula), to_hit(aim))
        except cells.BadCell:
            continue
        read = attack.onto(None, vocabulary)
        if (read.name, read.check, read.effect) == (move.name, move.check, move.effect):
            return {ATTACK: name, TO_HIT: aim, DAMAGE: formula}
    return None
