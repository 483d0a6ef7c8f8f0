from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Campaign, Seat, Viewer
from pictures import actions, limits
from pictures.converting import convert
from pictures.forms import UploadForm
from pictures.lookup import find_picture, may_see
from web import rates

KEPT_BY_THIS_BROWSER = "private, max-age=31536000, immutable"


@access.member
@require_POST
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    rates.count(f"pictures:{seat.key}", limits.UPLOADS_A_MINUTE, "pictures from this seat")
    sent = UploadForm(request.POST, request.FILES).valid()
    size = limits.SIZES[sent["use"] if seat.is_gm else "portrait"]
    return JsonResponse({"key": actions.take_picture(seat, convert(sent["picture"], size)).key})


@access.member
@require_safe
def picture(request: HttpRequest, seat: Seat, key: str, part: str) -> HttpResponse:
    reply = picture_for(seat.campaign, seat.viewer, key, part)
    # Or it would vary by cookie, and be fetched anew each time that one is renewed.
    request.session.accessed = request.session.modified = False
    return reply


def picture_for(campaign: Campaign, viewer: Viewer, key: str, part: str) -> HttpResponse:
    found = find_picture(campaign, key)
    if not (found and may_see(found, viewer)):
        raise Http404
    for content in campaign.pictures.filter(pk=found.pk).values_list(part, flat=True):
        headers = {"Cache-Control": KEPT_BY_THIS_BROWSER}
        return HttpResponse(content, content_type="image/webp", headers=headers)
    raise Http404
