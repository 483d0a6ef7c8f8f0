from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.keys import draft_key
from campaigns.models import Seat
from campaigns.replies import show
from characters.actions import skills
from characters.lookup import all_skills
from characters.models import Skill
from characters.systems import rules_of
from web.replies import go_to, is_htmx, page_with_form


@access.gm
@require_safe
def skill_list(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    listed, word = rules_of(campaign).described(all_skills(campaign)), campaign.game.skill_word
    template = "characters/skill_list.html" if is_htmx(request) else "characters/skills.html"
    return show(request, seat, template, skills=listed, word=word)


@access.gm
@page_with_form
def new_skill(request: HttpRequest, seat: Seat) -> HttpResponse:
    key = draft_key(request, seat.key)
    if made := seat.campaign.skills.filter(key=key).first():
        return _edit(request, seat, made)
    form = rules_of(seat.campaign).skill_form().edited(request)
    if request.method == "POST":
        skills.add_skill(seat, key=key, **form.valid())
        return go_to(request, "skills", seat.campaign.key)
    return show(request, seat, "characters/tools/skill.html", form=form)


@access.gm
@page_with_form
def change_skill(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _edit(request, seat, get_object_or_404(seat.campaign.skills, key=key))


def _edit(request: HttpRequest, seat: Seat, skill: Skill) -> HttpResponse:
    form = rules_of(seat.campaign).skill_form(initial=model_to_dict(skill)).edited(request)
    if request.method == "POST":
        skills.change_skill(seat, skill.key, form.edit())
        return go_to(request, "skills", seat.campaign.key)
    return show(request, seat, "characters/tools/skill.html", form=form, skill=skill)
