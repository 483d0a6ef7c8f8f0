"""The campaign's own list of skills or disciplines."""

from typing import Any

from django.forms import model_to_dict
from django.shortcuts import get_object_or_404

from campaigns import feed, limits
from campaigns.changes import gm_action
from campaigns.models import Campaign, Seat
from characters.models import Character, Skill
from characters.signals import skill_changing
from characters.systems import rules_of
from web.edits import Edit
from web.refusals import Refused
from web.text import same_name


def add_starter_skills(campaign: Campaign, **_: Any) -> None:
    skills = rules_of(campaign).starter_skills()
    for skill in skills:
        skill.campaign = campaign
    Skill.objects.bulk_create(skills)


@gm_action
def add_skill(seat: Seat, /, name: str, key: str = "", **terms: Any) -> Skill:
    _require_new_name(seat.campaign, name)
    if key and not Skill.objects.filter(key=key).exists():
        terms["key"] = key
    return add_to_list(seat, name, **terms)


def add_to_list(gm: Seat, /, name: str, **terms: Any) -> Skill:
    return put_on_list(gm, Skill(campaign=gm.campaign, name=name, **terms))


def put_on_list(gm: Seat, skill: Skill) -> Skill:
    campaign = gm.campaign
    if campaign.skills.count() >= limits.SKILLS:
        raise Refused(
            f"There is no room for {skill}: a campaign holds at most {limits.SKILLS} "
            f"{campaign.game.skill_word}s. Remove one first."
        )
    _announce(gm, "added", skill.name)
    skill.save()
    return skill


@gm_action
def change_skill(seat: Seat, key: str, edit: Edit) -> None:
    skill = get_object_or_404(seat.campaign.skills, key=key)
    stored = model_to_dict(skill, edit.after)
    terms = edit.onto(stored)
    if terms == stored:
        return
    name = terms["name"]
    if not same_name(name, skill.name):
        _require_new_name(seat.campaign, name)
        terms["also_called"] = ""
    skill_changing.send(Skill, skill=skill, why=f"the GM changed {skill}")
    _announce(seat, "changed", skill.name if name == skill.name else f"{skill}, now called {name}")
    seat.campaign.skills.filter(pk=skill.pk).update(**terms)


@gm_action
def remove_skill(seat: Seat, key: str) -> None:
    """Whoever had chosen it has a free place again."""
    skill = get_object_or_404(seat.campaign.skills, key=key)
    skill_changing.send(Skill, skill=skill, why=f"the GM removed {skill}")
    trained = [c for c in seat.campaign.characters.all() if c.training.pop(skill.key, None)]
    Character.objects.bulk_update(trained, ["training"])
    _announce(seat, "removed", skill.name)
    skill.delete()


def _require_new_name(campaign: Campaign, name: str) -> None:
    if any(same_name(name, taken) for taken in campaign.skills.values_list("name", flat=True)):
        raise Refused(f"The list already has {name}.", "name")


def _announce(seat: Seat, verb: str, name: str) -> None:
    word = seat.campaign.game.skill_word
    feed.report(seat, f"{verb} the {word} {name}.")
