from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from characters.lookup import own_character
from characters.models import Character
from checks.moves import applying, keeping
from checks.moves.forms import (
    HARMS,
    HEALS,
    ApplyForm,
    MoveForm,
    WhichMoveForm,
)
from checks.moves.move import PICK, moves_of, require_move
from web.refusals import Refused
from web.replies import page_with_form


@access.member
@require_safe
def moves(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return show(request, seat, "checks/moves/tool.html", character=own_character(seat, key))


@access.member
@page_with_form
def new_move(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    character = own_character(seat, key)
    if request.method == "POST":
        typed = MoveForm(character, request.POST).move()
        move = keeping.save_move(seat, key, typed, for_likes="for_likes" in request.POST)
        return trigger_client_event(done(request), "move-saved", {"key": key, "pick": move.pick})
    form = MoveForm(character, initial=_as_on_the_roll_form(request, character))
    return show(request, seat, "checks/moves/form.html", character=character, form=form)


def _as_on_the_roll_form(request: HttpRequest, character: Character) -> dict[str, Any]:
    """“Save as a move” sends the roll form as it stands, which may be on another move."""
    sent: dict[str, Any] = request.GET.dict()
    sent["targets"] = request.GET.getlist("target")
    for move in moves_of(character) if sent.get("pick", "").startswith(PICK) else ():
        if move.pick == sent["pick"]:
            kept = MoveForm.of(character, move).initial
            own = ("pick", "roll", "sign", "goal", "effect", "does")
            return sent | {name: kept.get(name, MoveForm.base_fields[name].initial) for name in own}
    return sent


@access.member
@page_with_form
def edit_move(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if request.method == "POST":
        keeping.change_move(
            seat,
            key,
            WhichMoveForm(request.POST).valid()["move"],
            lambda character, move: MoveForm.of(character, move).edited(request).move(),
            for_likes="for_likes" in request.POST,
        )
        return done(request)
    character = own_character(seat, key)
    move = require_move(character, WhichMoveForm(request.GET).valid()["move"])
    form = MoveForm.of(character, move)
    return show(request, seat, "checks/moves/form.html", character=character, form=form, move=move)


@access.member
@page_with_form
def apply(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if request.method == "POST":
        data = ApplyForm(request.POST).valid()
        applying.apply(seat, key, data["marks"], half=data["half"], heals=data["does"] == HEALS)
        return done(request)
    _, card = applying.seen_card(seat, key)
    if not card.takes_anyone:
        raise Refused("That roll cannot be applied to just anyone.")
    choices = [
        (character, mark)
        for character, mark in applying.open_marks(seat, card)
        if character.on_stage and character.first_counter and not mark.moved
    ]
    form = ApplyForm(initial={"does": HEALS if card.heals else HARMS}, auto_id="tool-%s")
    context = {"key": key, "card": card, "choices": choices, "form": form}
    return show(request, seat, "checks/moves/apply.html", **context)
