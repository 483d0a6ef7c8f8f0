from collections.abc import Iterator

from campaigns.models import Viewer
from campaigns.panels import Board
from characters.lookup import all_characters
from characters.models import Character
from checks.prompt import Prompt
from systems.d20.levels.choices import open_choices


def prompts(board: Board, viewer: Viewer) -> Iterator[Prompt]:
    for character in board.derive(_levelled):
        if character.seat_id == viewer.seat_id and (choices := open_choices(character)):
            yield Prompt("d20/levels/prompt.html", {"character": character, "choices": choices})


def _levelled(board: Board) -> list[Character]:
    return [character for character in board.read(all_characters) if character.level_is_news]
