"""Where the rule systems differ, for this layer: what a file of each may hold."""

from dataclasses import dataclass

from checks import records
from checks.attempts import Attempt
from checks.terms import Terms
from rules import d20, roll_under
from rules.limits import Limits
from systems.d20.attempt import D20Attempt
from systems.d20.terms import D20Terms, SideTerms
from systems.roll_under.attempt import RollUnderAttempt
from systems.roll_under.terms import RollUnderTerms

NONE = Limits(0, 0)


@dataclass(frozen=True)
class Allowed:
    abilities: tuple[str, ...]
    scores: Limits
    ranks: Limits
    attempt: type[Attempt]
    terms: tuple[type[Terms], ...]
    records: tuple[type[records.Record], ...]
    most_faces: int
    skill_modifiers: Limits = NONE
    levels: Limits = Limits(1, 1)
    swaps: Limits = NONE
    sd: Limits = NONE
    proficiencies: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()


ALLOWED: dict[str, Allowed] = {
    "d20": Allowed(
        abilities=d20.ABILITIES,
        scores=d20.SCORES,
        ranks=Limits(1, 1),
        attempt=D20Attempt,
        terms=(D20Terms, SideTerms),
        records=(records.Record,),
        most_faces=2,
        levels=d20.LEVELS,
        swaps=Limits(0, 999),
        sd=d20.SD,
        proficiencies=d20.ABILITIES,
        actions=tuple(d20.ACTIONS),
    ),
    "roll_under": Allowed(
        abilities=roll_under.ABILITIES,
        scores=roll_under.SCORES,
        ranks=roll_under.RANKS,
        attempt=RollUnderAttempt,
        terms=(RollUnderTerms,),
        records=(records.CheckRecord, records.DiceRecord),
        most_faces=roll_under.DICE.count,
        skill_modifiers=roll_under.SKILL_MODIFIERS,
    ),
}
