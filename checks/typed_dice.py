"""Dice on the table: under a house rule, a roller types the faces that they rolled at home."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.models import Audience, Campaign
from checks.cards import TYPED
from checks.terms import Terms
from rules.dice import Dice, Faces
from rules.notation import fold
from web.fields import Form, Line
from web.refusals import Refused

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
    dice = Dice(sum(terms.dice.count for terms in rows), rows[0].dice.sides)
    faces = iter(_checked(typed, dice))
    shares = [(terms, tuple(next(faces) for _ in range(terms.dice.count))) for terms in rows]
    return [
        (replace(terms, tags=(*terms.tags, TYPED)), share) if terms.needs_roll else (terms, ())
        for terms, share in shares
    ]


def _checked(typed: Faces, dice: Dice) -> Faces:
    digits = "".join(map(str, typed))
    if dice.sides < 10 and len(typed) == 1 and len(digits) == dice.count:  # 346 for 3d6
        typed = tuple(map(int, digits))
    if len(typed) != dice.count:
        raise Refused(
            f"This roll takes {dice.count}d{dice.sides}, so type one face for each die. "
            f"You typed {len(typed)}.",
            FIELD,
        )
    for face in typed:
        if not 1 <= face <= dice.sides:
            raise Refused(f"A d{dice.sides} shows 1 to {dice.sides}, not {face}.", FIELD)
    return typed
