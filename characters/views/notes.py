from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from characters.actions.notes import write_notes
from characters.forms import NotesForm
from characters.lookup import own_character
from web.replies import page_with_form


@access.member
@page_with_form
def notes(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    character = own_character(seat, key)
    form = NotesForm(character, seat.viewer).edited(request)
    if request.method == "POST":
        write_notes(seat, key, form.edit())
        return done(request)
    return show(request, seat, "characters/tools/notes.html", form=form, character=character)
