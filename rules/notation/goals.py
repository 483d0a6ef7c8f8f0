"""What a total must reach, or stay within."""

from dataclasses import dataclass, field, replace
from typing import Self

from .arithmetic import Constant, Named, Node, leaves, summands
from .names import Reference


@dataclass(frozen=True)
class Goal:
    at_least: bool
    arithmetic: Node
    span: tuple[int, int] = field(default=(0, 0), compare=False)
    """Where its sign stands in the text."""

    @property
    def sign(self) -> str:
        return ">=" if self.at_least else "<="

    @property
    def reading(self) -> str:
        return self.arithmetic.show(())

    @property
    def name(self) -> Reference | None:
        """If it is one name and no more."""
        return self.arithmetic.name if isinstance(self.arithmetic, Named) else None

    @property
    def is_one_number(self) -> bool:
        return len(list(leaves(self.arithmetic))) == 1

    @property
    def value(self) -> int:
        """The sum itself has no limit, so no refusal can depend on a target's number."""
        return sum(sign * node.evaluate(()) for sign, node in summands(self.arithmetic))

    def at(self, value: int) -> Self:
        return replace(self, arithmetic=Constant(value, ""))

    def is_met_by(self, total: int) -> bool:
        return total >= self.value if self.at_least else total <= self.value
