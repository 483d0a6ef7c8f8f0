from django import template
from django.template import Context

from characters.facts import CharacterFacts
from characters.models import Character

register = template.Library()


@register.simple_tag(takes_context=True)
def sd_shown(context: Context, character: Character | CharacterFacts) -> int:
    """What the other players see, unless the template is drawn for the GM or for its player.

    A row's facts were already chosen for whoever sees it.
    """
    if isinstance(character, CharacterFacts) or context.get("is_gm"):
        return character.sd
    viewer = context.get("viewer")
    return character.sd_for(viewer) if viewer else character.sd_public
