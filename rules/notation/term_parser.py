"""Reads a dice term with its modifiers, and refuses those that cannot work on its dice."""

import re
from dataclasses import replace

from .advantage import at_advantage
from .cursor import Cursor
from .errors import NotationError
from .limits import MAX_SIDES
from .modifiers import Drop, Explode, Keep, Minimum, Modifier, Reroll
from .pool import FATE_OFFSET, FATE_SIDES
from .terms import Term

_DICE = re.compile(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f)")
_MODIFIER = re.compile(r"(?P<code>k[hl]?|d[hl]?|p[hl]|r[or]?|min?|[!xe])(?P<number>[0-9]*)")
_LETTERS = re.compile(r"[a-z]+")
# "rr" matches as two r's. Listing it too would make a run of them backtrack exponentially.
_KNOWN_LETTERS = re.compile(r"(?:k[hl]?|d[hl]?|p[hl]|ro?|min?|[xe])+(?:adv.*|dis.*)?")
_NAMED_SIDES = {"%": 100, "f": FATE_SIDES}


def read_term(cursor: Cursor) -> Term | None:
    dice = cursor.take(_DICE)
    if dice is None:
        return None
    count = int(dice["count"] or 1)
    sides = _NAMED_SIDES.get(dice["sides"]) or int(dice["sides"])
    if count == 0:
        raise NotationError("Zero dice cannot be rolled. Roll 1 or more, as in 1d6.", dice.start())
    if not 1 <= sides <= MAX_SIDES:
        raise NotationError(
            f"A die has from 1 to {MAX_SIDES:,} sides. Type one such as d6 or d20.",
            dice.start("sides"),
        )

    term = Term(count, sides, fate=dice["sides"] == "f", position=dice.start())
    while not at_advantage(cursor) and (written := _take_modifier(cursor)):
        term = replace(term, modifiers=(*term.modifiers, _modifier(term, written)))
    return term


def _take_modifier(cursor: Cursor) -> re.Match[str] | None:
    # Judge the whole word first, or "2d6radiant" would be blamed on its "r".
    letters = cursor.peek(_LETTERS)
    if letters and not _KNOWN_LETTERS.fullmatch(letters[0]):
        raise cursor.error(
            f"“{letters[0]}” is not a dice modifier. Use kh, kl, dh, dl, !, e, ro, rr or mi, "
            "or put a space before a comment."
        )
    return cursor.take(_MODIFIER)


def _modifier(term: Term, written: re.Match[str]) -> Modifier:
    match written["code"]:
        case "k" | "kh" | "kl":
            return _keep(term, written)
        case "d" | "dh" | "dl" | "ph" | "pl":
            return _drop(term, written)
        case "!" | "x" | "e":
            return _explode(term, written)
        case "r" | "ro" | "rr":
            return _reroll(term, written)
        case _:
            return _minimum(term, written)


def _keep(term: Term, written: re.Match[str]) -> Keep:
    count = int(written["number"] or 1)
    _, most = _dice_left(term)
    if count == 0:
        raise NotationError("That keeps no dice. Keep 1 or more, as in 2d20kh1.", written.start())
    if most is not None and count > most:
        raise NotationError(
            f"You cannot keep {count} dice out of {most}. Keep fewer, or roll more.",
            written.start(),
        )
    return Keep(count, highest=written["code"] != "kl")


def _drop(term: Term, written: re.Match[str]) -> Drop:
    count = int(written["number"] or 1)
    fewest, _ = _dice_left(term)
    if count == 0:
        raise NotationError("That drops no dice. Drop 1 or more, as in 4d6dl1.", written.start())
    if count >= fewest:
        raise NotationError(
            f"Dropping {count} of {fewest} leaves no dice. Drop fewer, or roll more.",
            written.start(),
        )
    return Drop(count, highest=written["code"].endswith("h"))


def _dice_left(term: Term) -> tuple[int, int | None]:
    """The fewest and the most dice that can still count. Explosions leave no upper bound."""
    fewest = term.count
    most: int | None = term.count
    for modifier in term.modifiers:
        match modifier:
            case Keep(count):
                fewest, most = min(fewest, count), count
            case Drop(count):
                fewest, most = fewest - count, None if most is None else most - count
            case Explode():
                most = None
    return fewest, most


def _explode(term: Term, written: re.Match[str]) -> Explode:
    code, number = written["code"], written["number"]
    if number and code != "e":
        example = min(int(number), term.sides)
        raise NotationError(
            f"Dice tools disagree on “{written[0]}”. "
            f"Type *{number} to multiply, or e{example} to explode on a {example}.",
            written.start(),
        )
    face = _face(term, written) if code == "e" else term.sides
    if term.sides == 1:
        raise NotationError("A d1 would explode for ever. Use a larger die.", written.start())
    explode = Explode(face, on_highest=face == term.sides)
    if explode in term.modifiers:
        raise NotationError(
            "These dice already explode on that face. Type it once, as in 3d6!.", written.start()
        )
    return explode


def _reroll(term: Term, written: re.Match[str]) -> Reroll:
    if written["code"] == "r":
        face = written["number"] or 1
        raise NotationError(
            f"Dice tools disagree on “{written[0]}”. "
            f"Type ro{face} to reroll once, or rr{face} to reroll until that face is gone.",
            written.start(),
        )
    reroll = Reroll(_face(term, written), once=written["code"] == "ro")
    if term.sides == 1 and not reroll.once:
        raise NotationError("A d1 would be rerolled for ever. Use a larger die.", written.start())
    return reroll


def _minimum(term: Term, written: re.Match[str]) -> Minimum:
    value = _required_number(written)
    highest = term.sides - FATE_OFFSET if term.fate else term.sides
    if value > highest:
        raise NotationError(
            f"These dice only go up to {highest}. Type a minimum of {highest} or less.",
            written.start(),
        )
    return Minimum(value)


def _face(term: Term, written: re.Match[str]) -> int:
    if term.fate:
        raise NotationError(
            f"Fate dice have no numbered faces for “{written[0]}”. Use a d3 instead.",
            written.start(),
        )
    face = _required_number(written)
    if not 1 <= face <= term.sides:
        raise NotationError(
            f"A d{term.sides} never shows {face}. Name a face from 1 to {term.sides}.",
            written.start(),
        )
    return face


def _required_number(written: re.Match[str]) -> int:
    if not written["number"]:
        raise NotationError(
            f"“{written[0]}” needs one number straight after it, as in {written[0]}2.",
            written.start(),
        )
    return int(written["number"])
