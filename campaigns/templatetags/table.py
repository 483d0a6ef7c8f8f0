import re
from typing import Any

import segno
from django import template
from django.conf import settings
from django.template import Context, RequestContext
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns import addresses
from campaigns.keys import new_token
from campaigns.panels import Board, all_panels
from web import text

MOST_PIPS = 8

register = template.Library()
register.filter("signed", text.signed)


@register.simple_tag(takes_context=True)
def panel(context: RequestContext, name: str) -> SafeString:
    """Draws a panel as a frame would. The panels of one page share one board."""
    board = context.request.__dict__.setdefault("board", Board(context["campaign"]))
    return SafeString(board.draw(all_panels()[name], context["viewer"]).html)


@register.simple_tag(takes_context=True)
def slot(context: RequestContext, name: str, **values: Any) -> SafeString:
    """Includes the template that `settings.SLOTS` names."""
    assert context.template
    with context.push(**values):
        return context.template.engine.get_template(settings.SLOTS[name]).render(context)


@register.simple_tag
def one_time_token() -> SafeString:
    return format_html('<input type="hidden" name="token" value="{}" data-keep>', new_token())


@register.simple_tag(takes_context=True)
def invitation_url(context: RequestContext) -> str:
    return addresses.invitation_url(context.request, context["campaign"])


@register.simple_tag(takes_context=True)
def nav_link(context: RequestContext, name: str, label: str, *also_for: str) -> SafeString:
    url = reverse(name, args=[context["campaign"].key])
    here = context.request.resolver_match
    current = "page" if here and here.url_name in (name, *also_for) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


@register.simple_tag(takes_context=True)
def picture_address(context: Context, key: str, size: str = "whole") -> str:
    """Empty for no picture. An entry's template has `home`, and any other has the campaign."""
    home = context.get("home") or context["campaign"].home
    return f"{home}pictures/{key}/{size}.webp" if key and key not in home.removed_pictures else ""


@register.simple_tag
def qr_code(url: str) -> str:
    return segno.make(url).svg_data_uri(scale=4, light="white")


@register.simple_tag
def pips(filled: int, most: int) -> str:
    """A small pool as diamonds. A large one is left to its numbers."""
    return "◆" * filled + "◇" * (most - filled) if most <= MOST_PIPS else "◆"


@register.filter
def initial(name: str) -> str:
    return name.removeprefix("the ").removeprefix("The ")[:1].upper()


@register.filter
def copy_number(name: str) -> str:
    """The 2 of “Guard 2”. It is read from the name alone, so that it tells of nobody unseen."""
    found = re.search(r" ([1-9][0-9]?)$", name)
    return found[1] if found else ""


@register.filter
def pairs(by_name: dict[str, Any]) -> list[tuple[str, Any]]:
    """In a template, `.items` would find a thing that someone has named “items”."""
    return sorted(by_name.items(), key=lambda pair: pair[0].casefold())
