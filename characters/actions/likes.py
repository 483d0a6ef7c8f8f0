"""One NPC's sheet, saved for all its like."""

from campaigns import limits
from campaigns.changes import gm_action
from campaigns.models import Seat
from characters import counters
from characters.actions.sheets import rewrite
from characters.lookup import own_character
from characters.models import Character
from characters.naming import likes_of
from characters.sheet import Extras, Sheet
from web.edits import Edit


@gm_action
def write_sheet_for_likes(seat: Seat, key: str, sheet: Sheet, read: Sheet, extras: Extras) -> None:
    """They take what the form changed and what they have left blank, and keep all else."""
    npc, edit = own_character(seat, key), Edit(vars(read), vars(sheet))
    rewrite(seat, npc, sheet, read, extras)
    for like in likes_of(npc):
        theirs = Sheet.of(like)
        filled = {name: value or getattr(npc, name) for name, value in _choices(theirs).items()}
        filled["scores"] = npc.scores | theirs.scores
        wanted = Sheet(**edit.onto(vars(theirs) | filled) | {"name": like.name})
        _share_counters(npc, like, changed={name for name, _ in extras.stated})
        rewrite(seat, like, wanted, None, Extras(extras.picture))


def _choices(sheet: Sheet) -> dict[str, object]:
    """The fields that can be empty. A number, even 0, never is."""
    return {name: value for name, value in vars(sheet).items() if not isinstance(value, int)}


def _share_counters(npc: Character, like: Character, changed: set[str]) -> None:
    for counter in npc.counters:
        if (stated := counter.stated) is None:
            continue
        if (theirs := counters.find(like, counter.name)) is None:
            if len(like.counters) < limits.COUNTERS:
                counters.give(like, counter.name, stated, is_number=counter.is_number)
        elif theirs.is_number == counter.is_number and (theirs.is_blank or counter.name in changed):
            counters.restate(like, theirs.name, stated)
