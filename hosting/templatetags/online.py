from typing import Any

from django import template
from django.conf import settings
from django.template import RequestContext

from campaigns.browser import Browser
from hosting.online import choice, programs
from hosting.online.sharing import sharing

register = template.Library()


@register.simple_tag(takes_context=True)
def reach(context: RequestContext) -> dict[str, Any]:
    """Who can reach the server now, and what this browser can do about it."""
    is_host = Browser.of(context.request).is_host
    usual = choice.usual() if is_host else None
    return {
        "is_public": bool(settings.OPTIONS.public_url),
        "status": sharing.status,
        "program": sharing.program,
        "is_host": is_host,
        "is_offered": sharing.is_offered,
        "may_switch": is_host and sharing.is_offered,
        "usual": usual,
        "others": [program for program in programs.PROGRAMS.values() if program is not usual],
        "install_command": programs.install_command(),
        "lan_address": sharing.lan_address,
        "other_lan_addresses": [
            address for address in settings.OPTIONS.lan_addresses if address != sharing.lan_address
        ],
    }
