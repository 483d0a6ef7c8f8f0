"""Reads a whole formula by recursive descent.

formula = [number, "x"], sum, {"adv" | "dis"}, [(">=" | "<="), sum, {"adv" | "dis"}], [comment]
sum     = product, {("+" | "-"), product}
product = signed, {("*" | "/"), signed}
signed  = {"+" | "-"}, operand
operand = (dice, {"adv" | "dis"} | number | name | "(", sum, ")"), [label]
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
    Named,
    Negative,
    Node,
    Step,
    TermTotal,
    summands,
)
from .comments import read_comment
from .cursor import Cursor
from .errors import NotationError
from .formula import Formula
from .goals import Goal
from .habits import explain
from .limits import (
    MAX_DEPTH,
    MAX_DICE,
    MAX_LENGTH,
    MAX_TIMES,
    MAX_TOTAL,
    TOO_LARGE,
    TOO_MANY_DICE,
)
from .names import Reference, read_name
from .term_parser import read_term
from .terms import Term

_PLUS_OR_MINUS = re.compile(r" *([-+])")
_TIMES_OR_DIVIDE = re.compile(r" *([*/])")
_TIMES = re.compile(r" *([0-9]+)x(?= +[-+(@]| *[0-9]*d[0-9%f]| +[0-9]+ *[-+*/])")
_GOAL = re.compile(r" *([<>] ?=|[≤≥])")
_EXPLODING = re.compile(r"[0-9%][!x]$")
_END = re.compile(r" *(?:#|$)")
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
        times, arithmetic, goal = parser.times(), parser.sum(), parser.goal()
        terms = with_advantage(tuple(parser.terms), parser.advantage)
        comment = read_comment(cursor, stored=stored)
    except NotationError as error:
        raise explain(cursor, error) from None
    _require_few_enough_dice(terms, times)
    if parser.names:
        _require_targets_in_the_goal(parser.names, goal)
    return Formula(arithmetic, terms, comment, goal, times, tuple(dict.fromkeys(parser.names)))


def _require_few_enough_dice(terms: tuple[Term, ...], times: int) -> None:
    count = 0
    for term in terms:
        count += term.count * times
        if count > MAX_DICE:
            raise NotationError(TOO_MANY_DICE, term.position)


def _require_targets_in_the_goal(names: list[Reference], goal: Goal | None) -> None:
    """Anywhere else, a total or a refusal could give a hidden number away."""
    nodes = [node for _, node in summands(goal.arithmetic)] if goal else []
    added = {node.name.position for node in nodes if isinstance(node, Named)}
    for name in names:
        if name.of_target and name.position not in added:
            raise NotationError(
                f"{name} can only be added or subtracted in a goal, as in 1d20 >= 20 - {name}.",
                name.position,
            )


class _Parser:
    def __init__(self, cursor: Cursor) -> None:
        self.terms: list[Term] = []
        self.names: list[Reference] = []
        self.advantage: Words = []
        self._cursor = cursor
        self._depth = 0

    def times(self) -> int:
        written = self._cursor.take(_TIMES)
        if written and not 1 <= int(written[1]) <= MAX_TIMES:
            raise NotationError(
                f"A roll can be repeated from 1 to {MAX_TIMES} times, as in 6x 3d6.",
                written.start(1),
            )
        return int(written[1]) if written else 1

    def goal(self) -> Goal | None:
        """With the words of advantage before and after it."""
        cursor, rolled = self._cursor, len(self.terms)
        self.advantage += read_advantage(cursor)
        sign = cursor.take(_GOAL)
        if sign is None:
            return None
        if _EXPLODING.search(cursor.text, 0, sign.start(1)):
            raise NotationError(
                "Some dice tools read this as exploding on a range. For a goal, put a space first.",
                sign.start(1),
            )
        if cursor.peek(_END):
            raise cursor.error("The goal is missing here. Type one, as in 1d20 >= 15.")
        goal = Goal(sign[1][0] in ">≥", self.sum(), sign.span(1))
        if dice := self.terms[rolled:]:
            raise NotationError(
                "A goal has no dice. Type a number or a name, as in 1d20 >= 15.", dice[0].position
            )
        self.advantage += read_advantage(cursor)
        if second := cursor.peek(_GOAL):
            raise NotationError("A roll has one goal. Remove this second one.", second.start(1))
        return goal

    def sum(self) -> Node:
        return self._chain(_PLUS_OR_MINUS, self._product)

    def _product(self) -> Node:
        return self._chain(_TIMES_OR_DIVIDE, self._signed)

    def _chain(self, symbols: re.Pattern[str], read_operand: Callable[[], Node]) -> Node:
        first = read_operand()
        steps = []
        while symbol := self._cursor.take(symbols):
            unknown_before = len(self.terms) + len(self.names)
            step = Step(symbol[1], read_operand(), symbol.start(1))
            # A divisor without dice or names is known now, so no die need be rolled to refuse it.
            is_constant = len(self.terms) + len(self.names) == unknown_before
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
        if name := read_name(cursor):
            self.names.append(name)
            return Named(name, self._label())
        if bracket := cursor.take(_OPEN):
            return self._brackets(bracket.start())
        if word := cursor.peek(_WORD):
            raise cursor.error(
                f"“{cursor.words(*word.span())}” is not a number or dice. "
                "Type a number such as 3, dice such as 1d20, or a name after @."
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
