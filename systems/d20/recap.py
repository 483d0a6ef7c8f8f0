"""Which d20 rolls a recap tells."""

from checks.cards import Result, Verdict
from rules.d20.abilities import SOCIAL_ABILITY
from systems.d20.terms import JUST_TALK

IN_A_CONTEST = (Verdict.WON, Verdict.LOST, Verdict.STALEMATE)


def matters(result: Result) -> bool:
    kept = [(die.sides, die.face) for die in result.dice if die.kept]
    is_natural = kept in ([(20, 1)], [(20, 20)])
    return bool(result.sd) or is_natural or result.verdict in IN_A_CONTEST or _is_priced(result)


def _is_priced(result: Result) -> bool:
    """A social check that the GM priced, even at nothing, as far as its card tells."""
    is_social = f"\N{NO-BREAK SPACE}{SOCIAL_ABILITY}" in result.sum and " against " in result.title
    return is_social and not result.is_npc and JUST_TALK not in result.tags
