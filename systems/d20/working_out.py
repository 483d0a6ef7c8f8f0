"""From a d20 attempt and the sheets as they are now, to its terms."""

from typing import Any

from msgspec.structs import replace

from campaigns.who import Who
from checks.attempts import Setup
from checks.cards import Result
from rules import d20
from systems.d20.declaration import Declaration
from systems.d20.house_rules import house_rules
from systems.d20.terms import ADVANTAGE, DISADVANTAGE, D20Terms, SideTerms


def contest_preview(attempt: Declaration, setup: Setup, *, for_gm: bool) -> Result:
    """A contest has no DC, and no odds while a side has yet to choose."""
    score = attempt.target_score(setup) if for_gm else None
    terms = side_terms(attempt, setup).under(attempt.sways(setup))
    return replace(
        terms.preview(for_gm=True),
        title=attempt.title(setup),
        tags=attempt.tags(setup) + terms.manner(),
        goal=f"their {attempt.resisted_with(setup)} is {score}" if score else "higher total wins",
    )


def check_terms(attempt: Declaration, setup: Setup) -> D20Terms:
    check, target = _check(attempt, setup), setup.target
    is_off_stage = bool(target and not target.on_stage)
    harms = (attempt.effect or attempt.action) and not attempt.heals
    strikes = harms and setup.character.is_npc and not (attempt.helping or is_off_stage)
    is_priced = attempt.ruling.fee is not None and attempt.may_cost_a_fee(setup)
    return D20Terms(
        **attempt.common_terms(setup),
        sd=0 if setup.on_behalf else check.sd_spent,
        strikes_at=str(target or attempt.stranger) if strikes else "",
        ability=attempt.rolled_with(setup),
        modifier_label=attempt.modifier_label,
        check=check,
        resisted_with=attempt.resisted_with(setup) if attempt.is_targeted(setup) else "",
        aim=attempt.aim(setup),
        hidden=attempt.ruling.hidden or is_off_stage,
        passive=_is_passive(attempt, setup, check),
        priced=is_priced and not is_off_stage,  # or it would tell that someone is there
    )


def side_terms(attempt: Declaration, setup: Setup) -> SideTerms:
    side = d20.Side(**_effort(attempt, setup), boost=attempt.boost)
    return SideTerms(
        who=Who.of(setup.character),
        title=attempt.name(setup),
        tags=setup.tags,
        sd=0 if setup.on_behalf else side.sd_spent,
        ability=attempt.rolled_with(setup),
        modifier_label=attempt.modifier_label,
        side=side,
    )


def _check(attempt: Declaration, setup: Setup) -> d20.Check:
    return d20.Check(
        **_effort(attempt, setup),
        # The house rule may have been switched off while this attempt waited.
        boost=attempt.boost if house_rules(setup.character.campaign).boost_any_check else 0,
        sd_cost=attempt.sd_cost,
        crafting=attempt.crafting,
        target_score=attempt.target_score(setup),
        set_dc=attempt.ruling.dc,
        dc_shift=attempt.ruling.dc_shift,
        conditions=attempt.sways(setup),
    )


def _effort(attempt: Declaration, setup: Setup) -> dict[str, Any]:
    character, skill, ability = setup.character, setup.skill, attempt.rolled_with(setup)
    edges = (attempt.edge, attempt.ruling.edge)
    return {
        "score": character.scores[ability],
        "level": character.level,
        "proficient": (
            skill.key in character.training if skill else ability in character.proficient
        ),
        "advantage": ADVANTAGE in edges,
        "disadvantage": DISADVANTAGE in edges,
        "fee": attempt.ruling.fee or 0,
        "modifier": attempt.modifier,
        "house": house_rules(setup.character.campaign),
    }


def _is_passive(attempt: Declaration, setup: Setup, check: d20.Check) -> bool:
    skill = setup.skill
    if skill is None or attempt.lacks_score(setup):
        return False
    sense = d20.Sense(skill.sense) if skill.sense else None
    return d20.needs_no_roll(
        check,
        chosen=check.proficient,
        opposed=attempt.is_targeted(setup),
        stressed=setup.character.campaign.stressed,
        sense=sense if sense and sense.opposed_by == attempt.resisted_with(setup) else None,
    )
