"""Reading the line under the feed: chat, a roll, or something between that is held back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.models import Audience
from checks.formulas import require_amount
from rules import notation

COMMANDS: dict[str, Audience | None] = {
    **dict.fromkeys(("/r", "/roll", "!r", "!roll")),
    "/gmr": Audience.PRIVATE,
    "/gmroll": Audience.PRIVATE,
    "/br": Audience.BLIND,
    "/sr": Audience.SECRET,
}
# A command may run straight into its formula, as in "/r2d6" or "/rd20".
COMMAND = re.compile(r"(?P<mark>[^\w\s]{0,2}) ?(?P<name>[^\W\d]*?)(?=d[\d%]|\W|\d|$) *")
COMMAND_MARKS = ("/", "!", "\\", "?", ".", "$", "・")  # the last is a Japanese keyboard's slash
SIGNED_D20 = re.compile(r" *([-+]) *1?d20(?!\d)")


@dataclass(frozen=True)
class RollLine:
    text: str
    start: int = 0
    """Where `text` begins in the line, so that a refusal can point at the place."""
    audience: Audience = Audience.PUBLIC
    doubt: str = ""
    """Why it is not rolled until its writer says so."""


def read_line(line: str, usual: Audience) -> RollLine | None:
    """None for chat. `usual` is who sees a roll whose command does not say."""
    if notation.is_formula(notation.respell(line)):
        return RollLine(line, audience=usual)
    if _opens_with_dice(line):
        doubt = "To roll at once next time, put # before the words."
        return RollLine(line, audience=usual, doubt=doubt)

    command = COMMAND.match(notation.fold(line))
    if command is None:
        return None
    mark, name, rest = command["mark"], command["name"], line[command.end() :]
    audience = COMMANDS.get(f"/{name}") or usual
    if mark + name in COMMANDS:
        return RollLine(rest, command.end(), audience)
    if not _looks_like_a_command(mark, name, rest):
        return None
    doubt = (
        f"There is no command “{command[0].strip()}”. Use /r to roll, /gmr for a private roll, "
        "/br for a blind one or /sr for the GM’s secret one. /w whispers."
    )
    return RollLine(rest, command.end(), audience, doubt)


def _looks_like_a_command(mark: str, name: str, rest: str) -> bool:
    """Such as “/shrug”, “!sr Bow” and “gmr 1d20”. Not “!wow”, nor “roll 2d6 for damage”."""
    is_known = f"/{name}" in COMMANDS
    if mark.startswith("/") or (is_known and mark in COMMAND_MARKS):
        return True
    if mark in COMMAND_MARKS:
        return any(map(_opens_with_dice, rest.split()))
    if name == "roll":
        return notation.is_formula(notation.respell(rest))
    return is_known and _opens_with_dice(rest)


def _opens_with_dice(text: str) -> bool:
    return notation.opens_with_dice(notation.respell(text))


def read_formula(typed: str) -> notation.Formula:
    """An effect, which may be a plain number."""
    return require_amount(_read(typed))


def _read(typed: str) -> notation.Formula:
    """As `notation.parse`, but wary of what a chat bot would read in another way."""
    text = notation.respell(typed)
    if signed := SIGNED_D20.match(notation.fold(text)):
        rest, edge = text[signed.end() :], "adv" if signed[1] == "+" else "dis"
        raise notation.NotationError(
            "Some dice bots read +d20 as advantage and -d20 as disadvantage. "
            f"Type 1d20 {edge} for that, or {'1d20' if edge == 'adv' else '0-1d20'} for one die.",
            signed.start(1),
            (f"1d20 {edge}{rest}", f"1d20{rest}"),
        )
    formula = notation.parse(text)
    if not formula.has_dice and _opens_with_dice(formula.comment):
        raise notation.NotationError(
            "There are no dice before the #, and all after it is a comment. "
            "To repeat a roll, type it as in 3x 1d20.",
            0,
            (formula.comment,),
        )
    return formula


def read_roll(typed: str, *, in_move: bool = False) -> notation.Formula:
    formula = _read(typed)
    for name in () if in_move else formula.names:
        if name.of_target:
            raise notation.NotationError(
                f"Only a move has a target. Save this as one to use {name}.", name.position
            )
    if not formula.has_dice:
        raise notation.NotationError(
            "There are no dice in this. Type some, as in 1d20 + 3.", 0, (f"d{typed}",)
        )
    return formula


def likely_rolls(*guesses: str, patience: int = 2) -> Iterator[notation.Formula]:
    """Each guess if it can be rolled, or else what its refusal suggests."""
    for guess in guesses:
        try:
            yield read_roll(guess)
        except notation.NotationError as error:
            if patience:
                yield from likely_rolls(*error.instead, patience=patience - 1)
