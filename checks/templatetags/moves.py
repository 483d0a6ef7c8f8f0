from django import template

from campaigns.panels import Board
from characters.models import Character
from characters.naming import likes_of
from checks.moves.sharing import lacking
from checks.moves.shown import ShownMove, shown_moves

register = template.Library()


register.filter(likes_of)


@register.simple_tag
def moves_to_share(character: Character, moves: list[ShownMove]) -> list[str]:
    """The keys of those that some like NPC lacks."""
    likes = likes_of(character) if moves else []
    return [each.move.key for each in moves if lacking(likes, each.move)]


@register.simple_tag
def moves_of(character: Character) -> list[ShownMove]:
    return shown_moves(Board(character.campaign), character)
