"""One character's roll form, with all that a tap can show drawn ahead."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaigns.models import Audience, Seat
from characters.models import Character
from checks.attempts import Attempt
from checks.moves.move import Move, last_targets, moves_of
from checks.picks import Pick
from checks.previews import Preview, RollOptions
from checks.systems import NPC_AUDIENCES, PLAYER_AUDIENCES, RollForm, read_attempt


@dataclass(frozen=True)
class Ahead:
    """The panel that one pick opens."""

    pick: str
    name: str
    opening: str
    """As JSON: what the fields hold at first, where that is not their default."""
    preview: Preview


def usual_audience(seat: Seat, character: Character) -> Audience:
    """Until the GM chooses, an NPC keeps that of its last roll, or of the one it copies."""
    last = character.habits.get("attempt")
    usual = read_attempt(character.campaign, last).audience if last else Audience.PUBLIC
    chosen = Audience(seat.audience_of(character.key, usual))
    # A GM who has become a player can no longer roll in secret.
    return Audience.BLIND if chosen == Audience.SECRET and not seat.is_gm else chosen


class Roller:
    """The form is drawn with its defaults. The page fills it in from what is chosen."""

    def __init__(self, options: RollOptions, character: Character) -> None:
        self.options, self.character, self.form = options, character, options.form_class
        self.template, self.help = self.form.template, self.form.help_for(character)
        self.picks = options.system.picks(character, list(options.skills.values()))
        self.abilities = [pick for pick in self.picks if pick.kind == "ability"]
        self.others = [pick for pick in self.picks if pick.kind != "ability"]
        self.kinds = [pick for pick in self.others if pick.family]

    @cached_property
    def moves(self) -> list[tuple[Move, int]]:
        """Each with its cost."""
        campaign = self.options.seat.campaign
        moves = moves_of(self.character)
        return [(move, move.attempt(campaign).cost if move.check else 0) for move in moves]

    @property
    def skills(self) -> list[Pick]:
        """The best first, since a phone may not have room for all."""
        chosen = (pick for pick in self.others if pick.is_favourite and pick.kind == "skill")
        return sorted(chosen, key=lambda pick: -pick.worth)

    @property
    def actions(self) -> list[Pick]:
        return [pick for pick in self.others if pick.is_favourite and pick.kind != "skill"]

    @cached_property
    def targets(self) -> list[tuple[Character, str]]:
        """Each with their side, if they are a likely target. The other side comes first."""
        own = self.character

        def side(each: Character) -> str:
            if each.is_npc == own.is_npc:
                return "own" if each.on_stage else ""
            return "other" if each.on_stage and not each.is_down else ""

        def place(each: Character) -> tuple[bool, ...]:
            return not each.on_stage, not side(each), side(each) == "own", each.pk != own.pk

        return [(each, side(each)) for each in sorted(self.options.cast.values(), key=place)]

    @property
    def audiences(self) -> list[tuple[str, str]]:
        """Whoever is off stage rolls in secret."""
        if not self.character.on_stage:
            return [(Audience.SECRET, Audience.SECRET.label)]
        if self.character.is_npc:
            return NPC_AUDIENCES
        return Audience.choices if self.options.seat.is_gm else PLAYER_AUDIENCES

    @cached_property
    def audience(self) -> Audience:
        if not self.character.on_stage:
            return Audience.SECRET
        return usual_audience(self.options.seat, self.character)

    @cached_property
    def ahead(self) -> list[Ahead]:
        moves = (self._move_ahead(move) for move, _ in self.moves if move.check)
        return [*map(self._pick_ahead, self.picks), *moves]

    @cached_property
    def fields(self) -> dict[str, SafeString]:
        return _blank_fields(self.form)

    def _pick_ahead(self, pick: Pick) -> Ahead:
        cast, skill = self.options.cast, self.options.skills.get(pick.choice)
        terms: dict[str, Any] = self.form.opening(self.character, pick.value, skill)
        if (key := terms.get("target")) and (key not in cast or cast[key].is_down):
            del terms["target"]
        terms[pick.kind] = pick.choice
        attempt = self.options.system.attempt(**terms)
        return self._ahead(pick.value, pick.name, attempt, self.form.left_open(attempt))

    def _move_ahead(self, move: Move) -> Ahead:
        """It opens with every term, so that an edit elsewhere adds none that the page lacks."""
        attempt = move.attempt(self.options.seat.campaign)
        keys = [each.key for each in last_targets(self.character, move, self.options.cast)]
        attempt = attempt.aimed_at(keys if attempt.takes_several else keys[:1])
        return self._ahead(move.pick, move.name, attempt, _blank_terms(self.form))

    def _ahead(self, pick: str, name: str, attempt: Attempt, blank: Mapping[str, str]) -> Ahead:
        held = self.options.form_class_for(attempt).holding(attempt)
        opening = {**blank, **held, "target": attempt.targets}
        preview = self.options.preview(self.character, replace(attempt, audience=self.audience))
        return Ahead(pick, name, json.dumps(opening), preview)


@cache
def _blank_fields(kind: type[RollForm]) -> dict[str, SafeString]:
    """Drawn with their defaults, they are the same at every table, and a third of the work."""
    return {field.name: field.as_field_group() for field in kind(auto_id="roll-%s")}


def _blank_terms(kind: type[RollForm]) -> dict[str, str]:
    initial = {name: kind.base_fields[name].initial for name in kind.kept_in_moves}
    return {name: "" if value is None else str(value) for name, value in initial.items()}
