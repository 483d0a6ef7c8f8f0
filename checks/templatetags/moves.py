from django import template

from campaigns.panels import Board
from characters.models import Character
from checks.moves.shown import Shown, shown_moves

register = template.Library()


@register.simple_tag
def moves_of(character: Character) -> list[Shown]:
    return shown_moves(Board(character.campaign), character)
