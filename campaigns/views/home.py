"""The front page: this browser's seats, and making a campaign."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from campaigns import access, throttle
from campaigns.actions import founding, membership, signing_out
from campaigns.browser import Browser
from campaigns.forms import NewCampaignForm
from campaigns.imported_copies import copy_labels
from campaigns.models import Campaign
from campaigns.views.entering import enter
from web.refusals import NotAllowed
from web.replies import go_to, is_htmx


@access.anyone
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _home(request, NewCampaignForm())


@access.anyone
@require_POST
def make_campaign(request: HttpRequest) -> HttpResponse:
    browser = Browser.of(request)
    if not browser.may_make_campaigns:
        raise NotAllowed("Only the host can make a campaign here. Open a host link first.")
    form = NewCampaignForm(request.POST)
    if not (form.is_valid() or is_htmx(request)):
        return _home(request, form, status=422)
    answers = form.valid()
    if not browser.is_host:
        throttle.count_new_campaign(request)
    return enter(request, founding.make_campaign_once(browser, **answers))


@access.anyone
@require_POST
def switch_seat(request: HttpRequest, key: str) -> HttpResponse:
    browser = Browser.of(request)
    for seat in browser.seats():
        if seat.key == key:
            return enter(request, seat)
    raise Http404


@access.host
@require_POST
def recover_gm_seat(request: HttpRequest, key: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign.objects.ready(), key=key)
    return enter(request, membership.recover_gm_seat(campaign.pk, Browser.of(request).mark))


@access.host
@require_POST
def sign_out_hosts(request: HttpRequest) -> HttpResponse:
    browser = Browser.of(request)
    signing_out.sign_out_other_hosts(browser.mark)
    browser.become_host()
    messages.success(request, "Every other host is signed out.")
    return go_to(request, "home")


def _home(request: HttpRequest, form: NewCampaignForm, status: int = 200) -> HttpResponse:
    browser = Browser.of(request)
    seats = browser.seats()
    if not seats:
        form.fields["name"].widget.attrs["autofocus"] = True
    run_by_me = [seat.campaign_id for seat in seats if seat.is_gm]
    others = list(Campaign.objects.ready().exclude(pk__in=run_by_me)) if browser.is_host else []
    labels = copy_labels([*(seat.campaign for seat in seats), *others])
    seats = sorted(seats, key=lambda seat: seat.campaign.archived)
    context = {
        "browser": browser,
        "seats": [(seat, labels.get(seat.campaign_id)) for seat in seats],
        "form": form,
        "others": [(other, labels.get(other.pk)) for other in others],
    }
    return render(request, "campaigns/home.html", context, status=status)
