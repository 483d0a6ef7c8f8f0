"""From a file to an adventure's rows, whatever campaign they are for."""

from collections.abc import Callable, Iterator
from typing import IO, Any, Self

from campaigns.files import FileList
from campaigns.models import Campaign
from handouts.files import HANDOUTS
from scenes.files import SCENES
from transfer.adventures.rows import LISTS, fresh, handouts_of, npcs_of, require_few_parts
from transfer.lists.characters import CHARACTERS
from transfer.reading import RawRows, read_adventure
from transfer.systems import require_same_system
from web.faults import Names, require, within
from web.fingerprints import fingerprint


class PlacedRows(list[tuple[str, Any]]):
    """Some rows of one list, each with its path in the file."""

    @property
    def alone(self) -> list[Any]:
        return [row for _, row in self]

    def where(self, is_wanted: Callable[[Any], object]) -> Self:
        return type(self)((path, row) for path, row in self if is_wanted(row))

    def batches(self) -> Iterator[list[tuple[str, Any]]]:
        yield self


Adventure = dict[FileList[Any], PlacedRows]


def unpack(file: IO[bytes], campaign: Campaign) -> Adventure:
    """Raises `Fault`. The lists check each row's own fields later, as they load it."""
    outline, game = read_adventure(file, LISTS), campaign.game
    require_same_system(outline.system, campaign, "adventure")
    adventure = {
        of: PlacedRows((path, fresh(of, row, game)) for path, row in RawRows(outline, of, game))
        for of in LISTS
    }
    scenes = adventure[SCENES].alone
    require(scenes, "", "This adventure has no scenes.")
    require_few_parts(scenes)
    for rows, named in (
        (adventure[CHARACTERS], npcs_of(scenes)),
        (adventure[HANDOUTS], handouts_of(scenes)),
    ):
        for path, row in rows:
            require(row.id in named, path, "is in no scene.")
    whole = fingerprint([adventure[of] for of in (CHARACTERS, HANDOUTS, SCENES)])
    for of in (CHARACTERS, HANDOUTS, SCENES):
        originals = Names(of.most)
        for path, row in adventure[of]:
            row.came_from = row.came_from or fingerprint(whole, path)  # it was written by hand
            with within(path):
                originals.take(row.came_from, "came_from")
    return adventure
