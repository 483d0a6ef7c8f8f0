"""The exact chance that a plain sum of dice meets a goal."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from operator import sub

from .arithmetic import Node, TermTotal, leaves, summands
from .goals import Goal
from .limits import MAX_COUNTING
from .pool import FATE_OFFSET
from .terms import Term


def odds_of(arithmetic: Node, terms: Sequence[Term], goal: Goal) -> Fraction | None:
    lowest, dice = 0, list[int]()
    for sign, node in summands(arithmetic):
        if isinstance(node, TermTotal) and not (term := terms[node.index]).modifiers:
            low = 1 - FATE_OFFSET * term.fate
            lowest += term.count * min(sign * low, sign * (low + term.sides - 1))
            dice += [term.sides] * term.count
        elif any(isinstance(leaf, TermTotal) for leaf in leaves(node)):
            return None
        else:
            lowest += sign * node.evaluate(())
    if len(dice) * sum(dice) > MAX_COUNTING:
        return None
    ways = _ways(tuple(sorted(dice)))
    below = max(0, goal.value - lowest + (not goal.at_least))
    return Fraction(sum(ways[below:] if goal.at_least else ways[:below]), sum(ways))


@lru_cache(maxsize=32)
def _ways(dice: tuple[int, ...]) -> tuple[int, ...]:
    """How many rolls give each total, from the lowest up."""
    ways = [1]
    for sides in dice:
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running, [0] * sides + running))
    return tuple(ways)
