"""Whom an entry is about."""

from typing import Any, Self

from msgspec.structs import replace

from campaigns.files import Swap
from rules.limits import Limits
from web.faults import require, require_within
from web.values import Value

COLOURS = range(1, 11)
NPC_COLOUR = 0  # one for all, since a skipped colour would betray an NPC who is off stage
ANY_COLOUR = Limits(NPC_COLOUR, COLOURS[-1])


class Who(Value, frozen=True, kw_only=True):
    """Someone as they were called and pictured at the time. Without a key, they had no sheet."""

    name: str
    key: str = ""
    colour: int = NPC_COLOUR
    picture: str = ""

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, character: Any) -> Self:
        return cls(**{name: getattr(character, name) for name in cls.__struct_fields__})

    def swapped(self, swap: Swap, path: str = "who") -> Self:
        key = swap("character", self.key, f"{path}.key")
        return replace(self, key=key, picture=swap("picture", self.picture, f"{path}.picture"))

    def check_in_file(self, path: str = "who") -> None:
        require(self.name.strip(), f"{path}.name", "must not be blank.")
        require_within(ANY_COLOUR, self.colour, f"{path}.colour")
