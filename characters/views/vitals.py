"""The drawer for a character's counters and conditions, and what its buttons do."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access, limits
from campaigns.models import Seat
from campaigns.replies import done, show
from characters.actions import conditions, counters
from characters.lookup import own_character
from characters.vitals_forms import (
    ChangeCounterForm,
    ConditionForm,
    EditCounterForm,
    NewCounterForm,
    StartingCounterForm,
)
from web.refusals import Refused
from web.replies import page_with_form


@access.member
@require_safe
def vitals(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    character = own_character(seat, key)
    used = conditions.used_before(seat.campaign, for_gm=seat.is_gm)
    return show(
        request,
        seat,
        "characters/tools/vitals.html",
        character=character,
        counters=[
            (each, EditCounterForm(initial={"counter": each.key}, auto_id=f"counter-{each.key}-%s"))
            for each in character.counters
        ],
        has_room=len(character.counters) < limits.COUNTERS,
        counter_form=NewCounterForm(auto_id="new-counter-%s"),
        used=[(each, ConditionForm.values_of(each)) for each in used],
        condition_form=ConditionForm(seat.campaign),
        opens_on_new_condition=request.GET.get("for") == "condition" and not used,
    )


@access.member
@require_POST
def add_counter(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    counter = NewCounterForm(request.POST).counter()
    if counter.is_blank and not counter.is_number:
        raise Refused("Type a maximum, or choose Number for one such as Gold.", "maximum")
    counters.add_counter(seat, key, counter)
    return done(request)


@access.member
@require_POST
def change_counter(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = ChangeCounterForm(request.POST)
    sign, number, maximum = form.change()
    counter = form.cleaned_data["counter"]
    if sign:
        counters.move_counter(seat, key, counter, -number if sign == "-" else number)
    else:
        counters.set_counter(seat, key, counter, number, maximum)
    return done(request)


@access.gm
@page_with_form
def starting_counters(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        form = StartingCounterForm(request.POST)
        counters.add_starting_counter(seat, form.counter(), for_all=form.cleaned_data["for_all"])
        return done(request)
    return show(
        request,
        seat,
        "characters/tools/starting_counters.html",
        starting=seat.campaign.starting_counters.all(),
        form=StartingCounterForm(auto_id="starting-%s"),
    )


@access.member
@require_POST
def add_condition(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    conditions.add_condition(seat, key, ConditionForm(seat.campaign, request.POST).condition())
    return done(request)
