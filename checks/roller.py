"""One character's roll form, with all that a tap can show drawn ahead."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

from django.utils.safestring import SafeString

from campaigns.models import Audience, Seat
from characters.models import Character
from checks.moves.move import Move, moves_of
from checks.outlook import Outlook, RollOptions
from checks.picks import Pick
from checks.systems import NPC_AUDIENCES, RollForm, read_attempt


@dataclass(frozen=True)
class Ahead:
    pick: str
    opening: str
    """As JSON: what the per-pick fields hold when it is tapped."""
    outlook: Outlook


def usual_audience(seat: Seat, character: Character) -> Audience:
    """Until the GM chooses, an NPC keeps that of its last roll, or of the one it copies."""
    last = character.habits.get("attempt")
    usual = read_attempt(character.campaign, last).audience if last else Audience.PUBLIC
    chosen = Audience(seat.audience_of(character.key, usual))
    # A GM who has become a player can no longer roll in secret.
    return Audience.BLIND if chosen == Audience.SECRET and not seat.is_gm else chosen


class Roller:
    """The form is drawn with its defaults. The page keeps what is typed, and resets it."""

    def __init__(self, options: RollOptions, character: Character, opens_on: str = "") -> None:
        self.options, self.character, self.opens_on = options, character, opens_on
        form = options.form_class
        self.template, self.help = form.template, form.help_for(character)
        self.per_pick, self.kept_in_moves = form.per_pick, form.kept_in_moves
        picks = options.system.picks(character, list(options.skills.values()))
        self.abilities = [pick for pick in picks if pick.kind == "ability"]
        self.others = [pick for pick in picks if pick.kind != "ability"]

    @cached_property
    def moves(self) -> list[tuple[Move, int]]:
        """Each with its cost."""
        campaign = self.options.seat.campaign
        moves = moves_of(self.character)
        return [(move, move.attempt(campaign).cost if move.check else 0) for move in moves]

    @property
    def first(self) -> Ahead:
        return next((each for each in self.ahead if each.pick == self.opens_on), self.ahead[0])

    @property
    def chips(self) -> list[Pick]:
        """The best first, since a phone shows only the start of the row."""
        return sorted((p for p in self.others if p.is_favourite), key=lambda pick: -pick.worth)

    @cached_property
    def targets(self) -> list[Character]:
        """The other side first, and the wings last."""
        others = (each for each in self.options.cast.values() if each.pk != self.character.pk)
        is_npc = self.character.is_npc
        return sorted(others, key=lambda c: (not c.on_stage, c.is_npc == is_npc))

    @cached_property
    def audience(self) -> Audience:
        return usual_audience(self.options.seat, self.character)

    @cached_property
    def ahead(self) -> list[Ahead]:
        options, character = self.options, self.character
        plain = [
            Ahead(
                pick.value,
                json.dumps(options.opening(character, pick)),
                options.outlook_ahead(character, pick, self.audience),
            )
            for pick in chain(self.abilities, self.others)
        ]
        moves = [
            Ahead(
                move.pick,
                json.dumps(options.move_opening(character, move)),
                options.move_outlook(character, move, self.audience),
            )
            for move, _ in self.moves
            if move.check
        ]
        return plain + moves

    @cached_property
    def fields(self) -> dict[str, SafeString]:
        return _blank_fields(self.options.form_class, self.audience, self.character.is_npc)


@cache
def _blank_fields(kind: type[RollForm], audience: Audience, is_npc: bool) -> dict[str, SafeString]:
    """Drawn with their defaults, they are the same at every table, and a third of the work."""
    form = kind(initial={"audience": audience}, auto_id="roll-%s")
    for name in form.sticky:
        form.fields[name].widget.attrs["data-sticky"] = True
    if is_npc:
        form.offer("audience", NPC_AUDIENCES)
    return {field.name: field.as_field_group() for field in form}
