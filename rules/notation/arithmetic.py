"""The sum around the dice. It refers to dice terms by index, so it never rolls anything."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from .errors import NotationError
from .limits import MAX_TOTAL, TOO_LARGE
from .names import Reference
from .terms import Term

DIVIDES_BY_ZERO = "This divides by zero. Divide by something that cannot be 0."

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Constant:
    value: int
    label: str

    def evaluate(self, totals: Sequence[int]) -> int:
        return self.value

    def show(self, terms: Sequence[Term]) -> str:
        return _labelled(str(self.value), self.label)


@dataclass(frozen=True)
class TermTotal:
    index: int

    def evaluate(self, totals: Sequence[int]) -> int:
        return totals[self.index]

    def show(self, terms: Sequence[Term]) -> str:
        term = terms[self.index]
        return _labelled(term.text, term.label)


@dataclass(frozen=True)
class Named:
    name: Reference
    label: str
    value: int | None = None

    def evaluate(self, totals: Sequence[int]) -> int:
        if self.value is None:
            raise NotationError(f"{self.name} has been given no value.", self.name.position)
        return self.value

    def show(self, terms: Sequence[Term]) -> str:
        if self.value is None:
            return _labelled(str(self.name), self.label)
        return f"{_labelled(str(self.value), self.label)} ({self.name.label})"


@dataclass(frozen=True)
class Negative:
    operand: "Node"

    def evaluate(self, totals: Sequence[int]) -> int:
        return -self.operand.evaluate(totals)

    def show(self, terms: Sequence[Term]) -> str:
        return f"-{self.operand.show(terms)}"


@dataclass(frozen=True)
class Brackets:
    inside: "Node"
    label: str

    def evaluate(self, totals: Sequence[int]) -> int:
        return self.inside.evaluate(totals)

    def show(self, terms: Sequence[Term]) -> str:
        return _labelled(f"({self.inside.show(terms)})", self.label)


@dataclass(frozen=True)
class Step:
    symbol: str
    operand: "Node"
    position: int

    def apply(self, left: int, totals: Sequence[int]) -> int:
        try:
            result = _OPERATIONS[self.symbol](left, self.operand.evaluate(totals))
        except ZeroDivisionError:
            raise NotationError(DIVIDES_BY_ZERO, self.position) from None
        if abs(result) > MAX_TOTAL:
            raise NotationError(TOO_LARGE, self.position)
        return result


@dataclass(frozen=True)
class Chain:
    """Operations of equal precedence. Kept flat, so only brackets make the tree deeper."""

    first: "Node"
    steps: tuple[Step, ...]

    def evaluate(self, totals: Sequence[int]) -> int:
        result = self.first.evaluate(totals)
        for step in self.steps:
            result = step.apply(result, totals)
        return result

    def show(self, terms: Sequence[Term]) -> str:
        rest = (f" {step.symbol} {step.operand.show(terms)}" for step in self.steps)
        return self.first.show(terms) + "".join(rest)


Node = Constant | TermTotal | Named | Negative | Brackets | Chain


def leaves(node: Node) -> Iterator[Node]:
    match node:
        case Negative(inside) | Brackets(inside):
            yield from leaves(inside)
        case Chain(first, steps):
            for each in (first, *(step.operand for step in steps)):
                yield from leaves(each)
        case _:
            yield node


def summands(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """What is added (1) or subtracted (-1), through any brackets. A product stays whole."""
    match node:
        case Negative(inside):
            yield from summands(inside, -sign)
        case Brackets(inside):
            yield from summands(inside, sign)
        case Chain(first, steps) if steps[0].symbol in "+-":
            yield from summands(first, sign)
            for step in steps:
                yield from summands(step.operand, sign if step.symbol == "+" else -sign)
        case _:
            yield sign, node


def filled_in(node: Node, values: Mapping[str, int]) -> Node:
    match node:
        case Named(name):
            return replace(node, value=values.get(str(name), node.value))
        case Negative(inside):
            return Negative(filled_in(inside, values))
        case Brackets(inside, label):
            return Brackets(filled_in(inside, values), label)
        case Chain(first, steps):
            filled = (replace(step, operand=filled_in(step.operand, values)) for step in steps)
            return Chain(filled_in(first, values), tuple(filled))
        case _:
            return node


def _labelled(text: str, label: str) -> str:
    return f"{text}[{label}]" if label else text
