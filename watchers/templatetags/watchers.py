from django import template
from django.template import RequestContext
from django.urls import reverse

from campaigns.addresses import full_url
from watchers import limits
from watchers.models import WatchLink

register = template.Library()


@register.simple_tag(takes_context=True)
def watch_link(context: RequestContext) -> dict[str, object] | None:
    link = WatchLink.objects.filter(campaign=context["campaign"]).first()
    if link is None:
        return None
    return {
        "url": full_url(context.request, link.get_absolute_url()),
        "stream_url": full_url(context.request, reverse("watch-stream", args=[link.token])),
        "most": limits.WATCHERS,
    }
