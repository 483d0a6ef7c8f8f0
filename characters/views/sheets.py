from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.keys import draft_key
from campaigns.models import Seat
from campaigns.replies import show
from characters.actions import cast, likes, sheets
from characters.choices import choices_to_prompt, first_choices
from characters.forms import HandOverForm
from characters.lookup import all_skills, known_character, own_character, readable_character
from characters.models import Character
from characters.naming import likes_of
from characters.reading import sheet_page
from characters.sheet import Sheet
from characters.systems import SheetForm, rules_of
from web.refusals import NotAllowed, Refused
from web.replies import go_to, is_htmx, page_with_form


@access.member
@page_with_form
def new_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    key = draft_key(request, seat.key)
    made = seat.campaign.characters.party().filter(key=key).first()
    character = made or sheets.blank_character(seat)
    return _edit(request, seat, character, then="cast" if seat.is_gm else "room", key=key)


@access.member
@require_safe
def sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    character = readable_character(seat, key)
    return show(
        request,
        seat,
        "characters/sheets/page.html" if is_htmx(request) else "characters/sheet.html",
        character=character,
        page=sheet_page(character, all_skills(seat.campaign), seat.viewer),
        choices=choices_to_prompt(seat.campaign, character),
        tools=rules_of(seat.campaign).sheet_tools,
    )


@access.member
@page_with_form
def edit_sheet(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return _edit(request, seat, own_character(seat, key), then="room")


@access.gm
@require_POST
def hand_over(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form = HandOverForm(known_character(seat, key)).edited(request)
    cast.hand_over(seat, key, form.edit())
    return go_to(request, "cast", seat.campaign.key)


def _edit(
    request: HttpRequest, seat: Seat, character: Character, then: str, key: str = ""
) -> HttpResponse:
    form = rules_of(seat.campaign).sheet_form(seat, character).edited(request)
    if request.method == "POST":
        with form.showing_refusals(request):
            if character.pk:
                for_likes = "for_likes" in request.POST
                _save(seat, form, for_likes=for_likes)
                messages.success(request, "Sheets saved." if for_likes else "Sheet saved.")
            else:
                sheets.make_character(seat, form.sheet(), key, form.extras())
            return go_to(request, then, seat.campaign.key)
    may_hand_over = seat.is_gm and character.pk and not character.is_npc
    is_first = not character.pk or character.is_unfinished
    return show(
        request,
        seat,
        form.template if is_htmx(request) else "characters/sheet.html",
        form=form,
        character=character,
        derived=form.derived(),
        is_first=is_first,
        has_likes=bool(likes_of(character)),
        choices=is_first and first_choices(seat.campaign, form.sheet_so_far(), form.blanks()),
        hand_over_form=HandOverForm(character) if may_hand_over else None,
    )


def _save(seat: Seat, form: SheetForm, *, for_likes: bool) -> None:
    write = likes.write_sheet_for_likes if for_likes else sheets.write_sheet
    sheet, extras = form.sheet(), form.extras()
    try:
        write(seat, form.character.key, sheet, Sheet.of(form.character), extras)
    except Refused as refused:
        if form.is_stale and not isinstance(refused, NotAllowed):
            refused.messages.setdefault("", "Someone else has changed this sheet too.")
        raise
