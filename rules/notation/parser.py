"""Reads a whole formula by recursive descent.

formula = sum, {"adv" | "dis"}, [comment]
sum     = product, {("+" | "-"), product}
product = signed, {("*" | "/"), signed}
signed  = {"+" | "-"}, operand
operand = (dice, {"adv" | "dis"} | number | "(", sum, ")"), [label]
"""

import re
from collections.abc import Callable
from dataclasses import replace

from .advantage import Words, read_advantage, read_advantage_mid_sum, with_advantage
from .arithmetic import (
    DIVIDES_BY_ZERO,
    Brackets,
    Chain,
    Constant,
    Negative,
    Node,
    Step,
    TermTotal,
)
from .comments import read_comment
from .cursor import Cursor
from .errors import NotationError
from .formula import Formula
from .habits import explain
from .limits import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_LENGTH,
    MAX_TOTAL,
    TOO_LARGE,
    TOO_MANY_DICE,
)
from .term_parser import read_term
from .terms import Term

_PLUS_OR_MINUS = re.compile(r" *([-+])")
_TIMES_OR_DIVIDE = re.compile(r" *([*/])")
_NUMBER = re.compile(r"[0-9]+")
_OPEN = re.compile(r"\(")
_CLOSE = re.compile(r" *\)")
_LABEL = re.compile(r" *(?P<open>\[)(?P<label>[^\[\]]*)(?P<close>\])?")
_WORD = re.compile(r"\w+|[^#]")
# Control codes and lone surrogates, which a database would reject in a label or comment.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def parse(text: str, *, stored: bool = False) -> Formula:
    """A `stored` formula was accepted when it was typed, so its comment is not doubted again."""
    if len(text) > MAX_LENGTH:
        raise NotationError(
            f"A formula can be at most {MAX_LENGTH} characters long. Shorten it.", MAX_LENGTH
        )
    cursor = Cursor(text)
    if unprintable := _UNPRINTABLE.search(cursor.text):
        raise NotationError(
            "There is an unprintable character here. Type the formula again without it.",
            unprintable.start(),
        )

    parser = _Parser(cursor)
    try:
        arithmetic = parser.sum()
        terms = with_advantage(tuple(parser.terms), parser.advantage + read_advantage(cursor))
        formula = Formula(arithmetic, terms, read_comment(cursor, stored=stored))
    except NotationError as error:
        raise explain(cursor, error) from None
    _require_few_enough_dice(terms)
    return formula


def _require_few_enough_dice(terms: tuple[Term, ...]) -> None:
    count = 0
    for term in terms:
        count += term.count
        if count > MAX_DICE:
            raise NotationError(TOO_MANY_DICE, term.position)


class _Parser:
    def __init__(self, cursor: Cursor) -> None:
        self.terms: list[Term] = []
        self.advantage: Words = []
        self._cursor = cursor
        self._depth = 0

    def sum(self) -> Node:
        return self._chain(_PLUS_OR_MINUS, self._product)

    def _product(self) -> Node:
        return self._chain(_TIMES_OR_DIVIDE, self._signed)

    def _chain(self, symbols: re.Pattern[str], read_operand: Callable[[], Node]) -> Node:
        first = read_operand()
        steps = []
        while symbol := self._cursor.take(symbols):
            terms_before = len(self.terms)
            step = Step(symbol[1], read_operand(), symbol.start(1))
            # A divisor without dice is known now, so no die need be rolled to refuse it.
            is_constant = len(self.terms) == terms_before
            if step.symbol == "/" and is_constant and step.operand.evaluate(()) == 0:
                raise NotationError(DIVIDES_BY_ZERO, step.position)
            steps.append(step)
        return Chain(first, tuple(steps)) if steps else first

    def _signed(self) -> Node:
        negative = False
        while sign := self._cursor.take(_PLUS_OR_MINUS):
            negative ^= sign[1] == "-"
        operand = self._operand()
        return Negative(operand) if negative else operand

    def _operand(self) -> Node:
        cursor = self._cursor
        cursor.skip_spaces()
        if term := read_term(cursor):
            self.advantage += read_advantage_mid_sum(cursor, term)
            self.terms.append(replace(term, label=self._label()))
            return TermTotal(len(self.terms) - 1)
        if number := cursor.take(_NUMBER):
            if int(number[0]) > MAX_TOTAL:
                raise NotationError(TOO_LARGE, number.start())
            return Constant(int(number[0]), self._label())
        if bracket := cursor.take(_OPEN):
            return self._brackets(bracket.start())
        if word := cursor.peek(_WORD):
            raise cursor.error(
                f"“{cursor.words(*word.span())}” is not a number or dice. "
                "Type a number such as 3, or dice such as 1d20."
            )
        raise cursor.error("A number or dice is missing here. Type one, as in 1d20 + 3.")

    def _brackets(self, position: int) -> Brackets:
        if self._depth == MAX_DEPTH:
            raise NotationError(
                f"Brackets can be at most {MAX_DEPTH} deep. Remove some of them.", position
            )
        self._depth += 1
        inside = self.sum()
        self._depth -= 1
        if not self._cursor.take(_CLOSE):
            self._cursor.skip_spaces()
            raise self._cursor.error("A bracket is still open here. Type ) or one of + - * /.")
        return Brackets(inside, self._label())

    def _label(self) -> str:
        written = self._cursor.take(_LABEL)
        if written is None:
            return ""
        label = self._cursor.words(*written.span("label"))
        if not (label and written["close"]):
            raise NotationError(
                "A label is some text between [ and ]. Type it as in 1d6[fire].",
                written.start("open"),
            )
        return label
