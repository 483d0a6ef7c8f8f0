"""How an app puts a character's own rows in both files: the campaign's, and the character's."""

from collections.abc import Iterable
from typing import Any, Generic

from django.conf import settings

from campaigns.files import Draft, Swap
from campaigns.models import Campaign
from campaigns.systems import System
from characters.models import Character
from web.faults import require
from web.values import R


class CharacterList(Generic[R]):
    """A list within a character's row. It is registered as a `FileList` is."""

    name: str
    row: type[R]
    most: int
    """For one character."""
    moves_with_character = True
    """Whether it is in a character's own file too, which its player can read."""

    def row_for(self, game: System) -> type[R]:
        return self.row

    def export(self, character: Character) -> Iterable[R]:
        raise NotImplementedError

    def swapped(self, row: R, swap: Swap) -> R:
        """For a row that holds keys. A character's file keeps a skill's, and blanks any other."""
        return row

    def fresh(self, rows: list[R]) -> list[R]:
        """Without what play has left on them, for an adventure. They may not be checked yet."""
        return rows

    def check_in_file(self, rows: list[R], campaign: Campaign) -> None:
        """Raises `Fault` for rows that play could not have made."""
        raise NotImplementedError

    def give(self, character: Character, rows: list[R]) -> None:
        """Saves checked rows, if there are any, on a character that has just been saved."""
        raise NotImplementedError


def character_lists(game: System) -> list[CharacterList[Any]]:
    return game.with_shared(settings.FILE_LISTS, CharacterList)


def find_on_stage(draft: Draft, file_id: str, path: str) -> Character:
    character = draft.of(Character).find(file_id, path)
    require(character.on_stage and not character.removed, path, f"{character} is not in the scene.")
    return character
