from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.changes import require_in_play
from campaigns.models import Seat
from campaigns.replies import show
from transfer.adventures.actions import bring_adventure
from transfer.adventures.packing import pack
from transfer.adventures.plan import AdventurePlan, plan_for
from transfer.forms import AdventureUploadForm, ChosenScenesForm, PreviewedAdventureForm
from web.downloads import download
from web.refusals import Refused
from web.replies import go_to, page_with_form
from web.text import listed

NOT_AS_PREVIEWED = "The file or the campaign has changed since the preview. Choose the file again."


@access.gm
@require_safe
def download_adventure(request: HttpRequest, seat: Seat) -> FileResponse:
    keys = ChosenScenesForm(request.GET).valid()["scenes"]
    file = BytesIO()
    first, *more = pack(seat.campaign, keys, file)
    file.seek(0)
    return download(file, f"{first} and {len(more)} more" if more else first.name, "adventure.json")


@access.gm
@page_with_form
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return show(request, seat, "transfer/adventure.html", form=AdventureUploadForm())
    require_in_play(seat.campaign)
    file = AdventureUploadForm(request.POST, request.FILES).valid()["file"]
    plan = plan_for(seat.campaign, file)
    return show(request, seat, "transfer/adventure_preview.html", plan=plan, adds=_counted(plan))


@access.gm
@require_POST
def bring(request: HttpRequest, seat: Seat) -> HttpResponse:
    sent = PreviewedAdventureForm(request.POST, request.FILES).valid()
    plan = plan_for(seat.campaign, sent["file"], sent["skills"])
    if not plan.scenes:
        messages.success(request, "That adventure is already here.")
    elif plan.stamp != sent["stamp"]:
        raise Refused(NOT_AS_PREVIEWED, "file")
    else:
        bring_adventure(seat, plan)
        messages.success(request, f"Added {_counted(plan)}.")
    return go_to(request, "scenes", seat.campaign.key)


def _counted(plan: AdventurePlan) -> str:
    new = {"scene": plan.scenes, "NPC": plan.npcs, "handout": plan.handouts}
    new["picture"] = plan.pictures
    return listed([f"{len(rows)} {noun}{pluralize(rows)}" for noun, rows in new.items() if rows])
