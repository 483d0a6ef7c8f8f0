"""Which NPCs each row of a file means.

A row is known by its name and scene, and then by its order. Every row takes part, ticked or not and
marked or not, so that nothing done to one row hands its NPCs to another.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from cast.models import Origin
from cast.rows import NpcRow
from cast.standing import Standing
from characters.naming import Naming
from web.text import same_name

Fits = Callable[[Standing, NpcRow], bool]


class Matching:
    """The surer signs go first, and an NPC belongs to the first row that claims it."""

    def __init__(self, rows: list[NpcRow], cast: list[Standing], naming: Naming) -> None:
        self.rows = [row for row in rows if row.name]
        self.found: dict[NpcRow, list[Standing]] = {row: [] for row in rows}
        self._free = set(cast)
        self._called = _by_name(cast, lambda each: each.npc.name)
        self._likes = _by_name(cast, lambda each: "" if each.origin else naming.stem(each.npc))
        self._made_as = _by_name(cast, lambda each: each.origin.name if each.origin else "")
        self._row_names = {row.name.casefold() for row in self.rows}

        # A row that is as it was finds its NPCs even when a row above it has come or gone.
        self._claim_made(lambda made, row: (made.content, made.order) == (row.content, row.order))
        self._claim_made(lambda made, row: made.content == row.content)
        self._claim_downloaded()
        self._claim_by_name(row for row in self.rows if row.name.casefold() not in self._made_as)
        self._claim_made(lambda made, row: made.order == row.order)
        self._claim_by_name(self.rows)

    def _claim_made(self, fits: Callable[[Origin, NpcRow], bool]) -> None:
        """All that the row made before, whatever they are called by now."""
        for row in self._unmatched(self.rows):
            made = {
                each: each.origin
                for each in self._made_as.get(row.name.casefold(), ())
                if each in self._free and each.origin and fits(each.origin, row)
                if same_name(each.origin.scene, row.scene)
            }
            if made:  # two files may each have had such a row
                latest = max(made.values(), key=lambda origin: origin.pk)
                self._claim(row, [each for each in made if made[each].row == latest.row])

    def _claim_downloaded(self) -> None:
        """The cast's own CSV lists each NPC as it is, by the name that it has now."""
        for row in self._unmatched(self.rows):
            namesakes = (n for n in self._called.get(row.name.casefold(), ()) if n in self._free)
            if row.count == 1:
                self._claim(row, [each for each in namesakes if _is_the_same(each, row)][:1])

    def _claim_by_name(self, rows: Iterable[NpcRow]) -> None:
        rows = self._unmatched(rows)
        kin = {name: self._kin(name) for name in {row.name.casefold() for row in rows}}
        ways: tuple[Fits, ...] = (_is_the_same, Standing.is_in_scene_of, lambda *_: True)
        for fits in ways:
            for row in rows:
                if wanted := row.count - len(self.found[row]):
                    free = (each for each in kin[row.name.casefold()] if each in self._free)
                    self._claim(row, [each for each in free if fits(each, row)][:wanted])

    def _kin(self, name: str) -> list[Standing]:
        """Its namesakes; then what such a row once made or, if none did, the numbered ones."""
        others = self._made_as.get(name) or self._likes.get(name, [])
        unnamed = (each for each in others if each.npc.name.casefold() not in self._row_names)
        return [*self._called.get(name, ()), *unnamed]

    def _unmatched(self, rows: Iterable[NpcRow]) -> list[NpcRow]:
        return [row for row in rows if not self.found[row]]

    def _claim(self, row: NpcRow, npcs: list[Standing]) -> None:
        self.found[row] += npcs
        self._free.difference_update(npcs)


def _is_the_same(each: Standing, row: NpcRow) -> bool:
    return each.is_in_scene_of(row) and each.is_as_in(row)


def _by_name(cast: list[Standing], name_of: Callable[[Standing], str]) -> dict[str, list[Standing]]:
    groups = defaultdict(list)
    for each in cast:
        groups[name_of(each).casefold()].append(each)
    return dict(groups)
