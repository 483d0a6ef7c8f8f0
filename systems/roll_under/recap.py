"""Which 3d6 rolls a recap tells. The system has no criticals, so they are the surprises."""

from fractions import Fraction

from checks.cards import Result, Verdict

LONG_ODDS = Fraction(1, 5)


def matters(result: Result) -> bool:
    if not (result.verdict and result.dice):
        return False
    if not result.by_formula and {die.face for die in result.dice} in ({1}, {6}):
        return True
    if not result.odds:
        return False
    chance = Fraction(*result.odds)
    return (chance if result.verdict == Verdict.SUCCESS else 1 - chance) <= LONG_ODDS
