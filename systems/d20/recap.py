"""Which d20 rolls a recap tells."""

from checks.cards import Result, Verdict

IN_A_CONTEST = (Verdict.WON, Verdict.LOST, Verdict.STALEMATE)


def matters(result: Result) -> bool:
    kept = [(die.sides, die.face) for die in result.dice if die.kept]
    is_natural = kept in ([(20, 1)], [(20, 20)])
    return bool(result.sd) or is_natural or result.verdict in IN_A_CONTEST or result.priced
