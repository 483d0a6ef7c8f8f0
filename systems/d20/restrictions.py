"""What a d20 attempt may not do. Each refusal names the field to change."""

from campaigns.models import Audience
from checks.attempts import Setup
from rules import d20
from systems.d20.declaration import Declaration
from systems.d20.house_rules import house_rules
from systems.d20.working_out import check_terms
from web.refusals import Refused
from web.text import listed


def require_allowed(attempt: Declaration, setup: Setup) -> None:
    require_allowed_aim(attempt, setup)
    if len(setup.targets) > 1:
        _require_several_allowed(attempt, setup)
    if attempt.boost and not house_rules(setup.character.campaign).boost_any_check:
        raise Refused("Only a contest can be boosted, unless the GM allows it.", "boost")
    if attempt.boost:
        require_allowed_boost(check_terms(attempt, setup).check, setup)
    if attempt.crafting and attempt.is_at_creature:
        raise Refused("Crafting is not aimed at a creature.", "crafting")
    if attempt.ruling.fee is not None and not attempt.may_cost_a_fee(setup):
        raise Refused("Only a player’s social check that matters can cost a fee.")
    if attempt.contest:
        require_contestable(attempt)
    if attempt.contest and attempt.stranger and setup.by_gm:
        raise Refused(f"Add {attempt.stranger} as an NPC first: a name is enough.", "stranger")
    if attempt.sways_a_player(setup):
        _require_their_say(attempt, setup)


def _require_their_say(attempt: Declaration, setup: Setup) -> None:
    """For a target whom nobody plays, the GM's own roll is consent enough."""
    if attempt.audience != Audience.PUBLIC:
        raise Refused("The other player has a say in this roll. Choose Public.", "audience")
    is_asked = attempt.contest or attempt.needs_approval(setup)
    if not is_asked and setup.target and setup.target.seat_id:
        raise Refused(f"That needs the consent of {setup.target}’s player: let the player ask.")


def _require_several_allowed(attempt: Declaration, setup: Setup) -> None:
    if not attempt.action or attempt.contest:
        raise Refused("Only an attack or spell can have several targets. Choose one.", "target")
    if attempt.is_social(setup):
        raise Refused("A social check has one target. Choose one.", "target")
    for each, its in attempt.at_each(setup):
        if each.sways_a_player(its):
            raise Refused(
                f"{its.target}’s player has a say in this: roll it at them alone.", "target"
            )
    if setup.by_gm and len(blank := attempt.lacking_scores(setup)) > 1:
        raise Refused(
            f"{listed([each.name for each in blank])} have no {attempt.resisted_with(setup)} yet. "
            "Type it on their sheets, or roll at one of them at a time.",
            "target",
        )


def require_contestable(attempt: Declaration) -> None:
    if not attempt.is_at_creature:
        raise Refused("Choose whom the contest is against.", "contest")
    if attempt.action or attempt.sd_cost or attempt.boost or attempt.helping:
        raise Refused(
            "A contest sets an ability or discipline against another creature’s. It has no SD "
            "cost; boosts come in the next step.",
            "contest",
        )
    if attempt.effect:
        raise Refused("A contest has no effect to roll.", "contest")
    if attempt.audience != Audience.PUBLIC:
        raise Refused("A contest is public.", "contest")
    ruling = attempt.ruling
    if ruling.dc is not None or ruling.dc_shift or ruling.aim or ruling.hidden:
        raise Refused(
            "A contest has no DC to set, move or hide, and is always targeted.", "contest"
        )


def require_allowed_aim(attempt: Declaration, setup: Setup) -> None:
    skill, target = setup.skill, setup.target
    if target == setup.character and not attempt.heals:
        raise Refused("Choose someone other than the roller.", "target")
    if (
        skill
        and skill.aim == d20.Aim.WORLD
        and attempt.is_at_creature
        and not (attempt.contest or attempt.ruling.aim)
    ):
        raise Refused(f"{skill} works only on the world, not against a creature.", "target")
    is_ruled_out = attempt.ruling.aim or attempt.ruling.dc is not None
    if attempt.needs_creature(setup) and not attempt.is_at_creature and not is_ruled_out:
        why = f"{skill} works against a creature. " if skill else ""
        raise Refused(f"{why}Choose a target.", "target")
    if attempt.helping and (attempt.action or not target or target.is_npc):
        raise Refused(
            "You can choose uncontested only for helping a party member. "
            "For anyone else, the GM decides.",
            "helping",
        )


def require_allowed_boost(effort: d20.Effort, setup: Setup) -> None:
    if effort.boost and setup.on_behalf:
        raise Refused("A roll that the GM makes for a player has no boost.", "boost")
    if effort.boost > (useful := effort.useful_boost):
        raise Refused(f"Past {useful} SD, strain takes back all that a boost adds.", "boost")
