from typing import Any

from django.template import Context, Engine
from django.utils.safestring import SafeString

from web.direction import isolate_in_html


def draw(template: str, context: dict[str, Any]) -> SafeString:
    """A piece of the room. It is shared by an audience, so it knows of no request and no locale."""
    html = Engine.get_default().get_template(template).render(Context(context, use_l10n=False))
    return SafeString(isolate_in_html(html))
