from typing import Any

from django import template
from django.conf import settings
from django.template import RequestContext

from discord.forms import ConnectForm
from discord.panels import WebhookStatus, status_of

register = template.Library()


@register.simple_tag(takes_context=True)
def discord_status(context: RequestContext) -> WebhookStatus | None:
    return status_of(context["campaign"])


@register.inclusion_tag("discord/card.html", takes_context=True)
def discord_card(context: RequestContext) -> dict[str, Any]:
    campaign = context["campaign"]
    return {
        "campaign": campaign,
        "status": status_of(campaign),
        "form": ConnectForm(),
        "is_switched_off": not settings.DISCORD_API,
    }
