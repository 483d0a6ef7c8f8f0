from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.actions import founding
from campaigns.forms import DeleteCampaignForm, SettingsForm
from campaigns.models import Seat
from campaigns.replies import show
from web.replies import go_to, is_htmx


@access.gm
@require_safe
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    forms = {
        "form": SettingsForm(seat.campaign).edited(request),
        "delete_form": DeleteCampaignForm(),
    }
    template = "campaigns/settings_forms.html" if is_htmx(request) else "campaigns/settings.html"
    return show(request, seat, template, **forms)


@access.gm
@require_POST
def change_settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    founding.change_settings(seat, SettingsForm(seat.campaign).edited(request).edit())
    messages.success(request, "Settings saved.")
    return go_to(request, "settings", seat.campaign.key)


@access.gm
@require_POST
def delete_campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    founding.delete_campaign(seat, **DeleteCampaignForm(request.POST).valid())
    messages.success(request, f"{seat.campaign} was deleted. Earlier backups still hold it.")
    return go_to(request, "home")
