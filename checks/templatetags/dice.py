import re

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.panels import CampaignFacts
from checks.cards import Face
from checks.prompt import Prompt
from web.drawing import draw

MOST_DICE_DRAWN = 40

register = template.Library()


@register.filter
def is_heap(dice: tuple[Face, ...]) -> bool:
    """Too many to draw unasked: every page would carry them, and be slow to lay out."""
    return len(dice) > MOST_DICE_DRAWN


@register.filter
def percent(odds: tuple[int, int]) -> str:
    """Never rounded to a certainty that it is not."""
    wins, rolls = odds
    rounded = round(100 * wins / rolls)
    if rounded in (0, 100) and 0 < wins < rolls:
        return f"{min(max(100 * wins / rolls, 0.1), 99.9):.1f}%"
    return f"{rounded}%"


@register.filter
def with_jargon(text: str, campaign: CampaignFacts) -> SafeString:
    """Each of the game's own words becomes a button that explains it."""
    if not campaign.game.jargon:
        return escape(text)
    words = "|".join(map(re.escape, campaign.game.jargon))
    button = r'<button type="button" class="jargon" popovertarget="explanation">\1</button>'
    return SafeString(re.sub(rf"\b({words})\b", button, escape(text)))


@register.simple_tag(takes_context=True)
def draw_prompt(context: template.Context, prompt: Prompt) -> SafeString:
    shared = {"campaign": context["campaign"], "wants_tap": prompt.wants_tap}
    return draw(prompt.template, shared | prompt.context)


@register.simple_tag
def draw_die(die: Face) -> SafeString:
    """Not a template, since a formula may have a thousand dice."""
    sides, face, counts_as = die.sides, die.face, die.counts_as
    label = f"d{sides}: {face}"
    label += f", counts as {counts_as}" if counts_as else ""
    label += "" if die.kept else ", dropped"
    is_raised = counts_as and not die.is_fate
    return format_html(
        '{}<span class="die d{}{}" data-face="{}"{} role="img" aria-label="{}">{}</span>',
        format_html('<small class="term">{}</small>', die.opens) if die.opens else "",
        sides,
        "" if die.kept else " dropped",
        counts_as or face,
        " data-adjusted" if counts_as else "",
        label,
        f"{face}→{counts_as}" if is_raised else counts_as or face,
    )
