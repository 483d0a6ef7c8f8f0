from django.http import HttpRequest, HttpResponse

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import done, show
from characters.actions.portraits import set_portrait
from characters.forms import PortraitForm
from characters.lookup import own_character
from characters.naming import likes_of
from web.replies import page_with_form


@access.member
@page_with_form
def portrait(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    character = own_character(seat, key)
    form = PortraitForm(initial={"picture": character.picture}).edited(request)
    if request.method == "POST":
        set_portrait(seat, key, form.edit(), for_likes="for_likes" in request.POST)
        return done(request)
    context = {"form": form, "character": character, "has_likes": bool(likes_of(character))}
    return show(request, seat, "characters/tools/portrait.html", **context)
