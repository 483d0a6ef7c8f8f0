"""The prompt for a character with choices left: a new one, or one that has gained a level."""

from collections.abc import Iterator

from campaigns.models import Viewer
from campaigns.panels import Board
from characters.choices import choices_to_prompt
from characters.lookup import played_by
from checks.prompt import Prompt


def choices_to_make(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    for character in played_by(board, viewer.seat_id):
        if choices := choices_to_prompt(board.campaign, character):
            context = {"character": character, "choices": choices}
            yield Prompt("checks/prompts/choices.html", context)
