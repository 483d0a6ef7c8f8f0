from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from systems.d20.access import d20_only
from systems.d20.passive import actions
from systems.d20.passive.forms import PassiveForm
from systems.d20.passive.standings import PassiveCheck, passive_check
from web.refusals import Refused
from web.replies import page_with_form


@access.gm
@d20_only
@page_with_form
def passive(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        form = PassiveForm(seat.campaign, request.POST)
        attempt = form.attempt()
        if "only_keep" in request.POST:
            actions.keep_passive_scores(seat, form.scores())
        else:
            actions.call_those_who_must_roll(seat, attempt, form.scores())
        return done(request)
    is_redraw = request.GET.keys() - {"target"}
    template = "d20/passive/form.html" if is_redraw else "d20/passive/tool.html"
    return show(request, seat, template, **_passive_so_far(seat, request.GET.dict()))


def _passive_so_far(seat: Seat, typed: dict[str, Any]) -> dict[str, Any]:
    """From the fields that are valid, so that a slip in a number does not take its box away."""
    form = PassiveForm(seat.campaign, target=typed.get("target", ""))
    sent = PassiveForm(seat.campaign, {**form.initial, **typed})
    valid = {name: value for name, value in sent.data.items() if name not in sent.errors}
    scores = sent.scores()
    try:
        check = passive_check(seat, PassiveForm(seat.campaign, valid).attempt(), scores)
        hint = next((str(errors[0]) for errors in sent.errors.values()), "")
    except Refused as refused:
        check, hint = PassiveCheck([]), " ".join(refused.messages.values())
    form.carry(scores, check.score_of)
    check = replace(check, standings=[]) if hint else check
    return {"form": form, "check": check, "hint": hint, "scores": scores}
