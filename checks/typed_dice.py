"""Dice on the table: under a house rule, a roller types the faces that they rolled at home."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from campaigns.models import Audience, Campaign
from checks.cards import TYPED
from checks.terms import Terms
from rules.dice import Dice, Faces
from rules.notation import fold
from web.fields import Form, Line
from web.refusals import Refused
from web.text import listed

FIELD = "faces"
BETWEEN = re.compile(r"[\s,.;+/]+")  # a phone's number pad has no space
NUMBER = re.compile(r"[0-9]{1,40}")


class TypedDiceForm(Form):
    """Goes beside any form that rolls a check."""

    faces = Line(required=False)

    def typed(self) -> Faces:
        words = [word for word in BETWEEN.split(fold(self.valid()[FIELD])) if word]
        if wrong := next((word for word in words if not NUMBER.fullmatch(word)), ""):
            raise Refused(f"“{wrong}” is no face. Type what each die shows, such as 4 6.", FIELD)
        return tuple(map(int, words))


def deal(
    campaign: Campaign, audience: str, rows: Sequence[Terms], typed: Faces
) -> list[tuple[Terms, Faces]]:
    """Each row, marked as typed, with its share of the faces.

    A row that needs no roll takes its share too, so a refusal tells nothing of a hidden score.
    """
    if not campaign.allows_typed_dice:
        raise Refused("This table does not use typed dice. The GM can allow them.", FIELD)
    if audience == Audience.BLIND:
        raise Refused("A blind roll uses the server’s dice. Leave yours blank.", FIELD)
    wanted = _together(dice for terms in rows for dice in terms.handfuls)
    left = deque(_counted(typed, wanted))

    def die(sides: int) -> int:
        if not left:
            raise Refused("One of these dice explodes or is rerolled. Type that face too.", FIELD)
        if not 1 <= left[0] <= sides:
            raise Refused(f"A d{sides} shows 1 to {sides}, not {left[0]}.", FIELD)
        return left.popleft()

    shares = [(terms, terms.throw(die)) for terms in rows]
    if left:
        raise _miscounted(typed, wanted)
    return [
        (replace(terms, tags=(*terms.tags, TYPED)), share) if terms.needs_roll else (terms, ())
        for terms, share in shares
    ]


def _together(handfuls: Iterable[Dice]) -> list[Dice]:
    runs = groupby(handfuls, key=lambda dice: dice.sides)
    return [Dice(sum(dice.count for dice in run), sides) for sides, run in runs]


def _counted(typed: Faces, wanted: list[Dice]) -> Faces:
    count, digits = sum(dice.count for dice in wanted), "".join(map(str, typed))
    if all(dice.sides < 10 for dice in wanted) and len(typed) == 1 and len(digits) == count:
        return tuple(map(int, digits))  # 346 for 3d6
    if len(typed) < count:
        raise _miscounted(typed, wanted)
    return typed


def _miscounted(typed: Faces, wanted: list[Dice]) -> Refused:
    dice = listed([f"{each.count}d{each.sides}" for each in wanted])
    return Refused(
        f"This roll takes {dice}, so type one face for each die. You typed {len(typed)}.", FIELD
    )
