from django import template

from campaigns.panels import Board
from characters.lookup import all_characters, all_skills
from characters.models import Character
from checks.moves.shown import Shown, shown_moves

register = template.Library()


@register.simple_tag(takes_context=True)
def moves_of(context: template.Context, character: Character) -> list[Shown]:
    """For whoever runs the character, and nobody else."""
    if not character.stored_moves:
        return []
    board: Board = context.get("board") or Board(character.campaign)
    cast = {each.key: each for each in board.read(all_characters)}
    skills = {each.key: each for each in board.read(all_skills)}
    return list(shown_moves(character, cast, skills))
