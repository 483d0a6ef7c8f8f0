from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.models import Seat
from campaigns.replies import show
from characters.lookup import own_character
from transfer import arrivals, character_files
from transfer.forms import CharacterUploadForm
from web.downloads import download
from web.replies import go_to, page_with_form


@access.member
@require_safe
def export_character(request: HttpRequest, seat: Seat, key: str) -> FileResponse:
    character = own_character(seat, key)
    file = BytesIO(character_files.export_character(character))
    return download(file, character.name, "character.json")


@access.member
@page_with_form
def import_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return show(request, seat, "transfer/bring.html", form=CharacterUploadForm())
    data = CharacterUploadForm(request.POST, request.FILES).valid()
    carried = character_files.read_character_file(data["file"], seat.campaign)
    carried.name = data["name"] or carried.name
    arrivals.bring_character(seat, carried)
    return go_to(request, "cast", seat.campaign.key)
