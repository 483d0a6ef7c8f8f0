"""Seats, skills and characters."""

from collections import Counter
from typing import Any

import msgspec
from msgspec.structs import asdict

from campaigns import limits
from campaigns.models import Seat
from characters.models import Character, Skill
from rules.limits import Limits
from transfer.faults import require, require_among, require_within, within
from transfer.importing.draft import Draft
from transfer.importing.waiting import require_rollable
from transfer.reading import Outline, Rows
from transfer.schema import CharacterRow, Habits, Row, SeatRow, SkillRow
from transfer.vetting import ANY_COLOUR, Names, clean_name, vet_sheet, vet_skill


def add_seats(draft: Draft, outline: Outline) -> list[Seat]:
    """All are stored as removed, which keeps the campaign shut. Returns those that are not."""
    names, at_table = Names(limits.MEMBERS), []
    for path, row in Rows(outline, "seats", SeatRow):
        with within(path):
            name = clean_name(row.name)
            seat = Seat(campaign=draft.campaign, name=name, is_gm=row.is_gm, removed=True)
            draft.seats.add(row.id, seat)
            if not row.removed:
                names.take(name)
                at_table.append(seat)
    require(any(seat.is_gm for seat in at_table), "seats", "one of them must be a GM’s.")
    draft.insert(draft.seats.all())
    for seat in at_table:
        seat.removed = False  # only here, for checking the rows to come
    return at_table


def add_skills(draft: Draft, outline: Outline) -> None:
    names = Names(limits.SKILLS)
    for path, row in Rows(outline, "skills", SkillRow):
        with within(path):
            vet_skill(row, draft.allowed)
            names.take(row.name)
            draft.skills.add(row.id, Skill(campaign=draft.campaign, **_but(row, "id")))
    draft.insert(draft.skills.all())


def add_characters(draft: Draft, outline: Outline) -> None:
    rows = Rows(outline, "characters", CharacterRow)
    for path, row in rows:
        with within(path):
            draft.characters.add(row.id, _character(draft, row))
    _require_room(draft.characters.all())
    # Habits come second, since they may name a character further down.
    for (path, row), character in zip(rows, draft.characters.all(), strict=True):
        if row.habits:
            with within(f"{path}.habits"):
                character.habits = _habits(draft, row.habits)
    draft.insert(draft.characters.all())


def _character(draft: Draft, row: CharacterRow) -> Character:
    vet_sheet(row, draft.allowed, is_npc=row.is_npc)
    require_within(ANY_COLOUR, row.colour, "colour")
    require_within(Limits(0, row.sd_max), row.sd, "sd")
    require(row.is_npc or row.on_stage, "on_stage", "only an NPC can be off stage.")
    seat = draft.seats.find_if_named(row.seat, "seat")
    require(not (seat and row.is_npc), "seat", "an NPC has no player.")
    require(not (seat and seat.removed) or row.removed, "seat", "that member was removed.")
    for skill, ranks in row.training.items():
        require_within(draft.allowed.ranks, ranks, f"training.{skill}")
    return Character(
        campaign=draft.campaign,
        seat=seat,
        training={draft.skills.key(skill, "training"): n for skill, n in row.training.items()},
        **_but(row, "id", "seat", "training", "habits"),
    )


def _require_room(cast: list[Character]) -> None:
    party, npcs, played = Names(limits.CHARACTERS), 0, Counter[Seat]()
    for place, character in enumerate(cast):
        if character.removed:
            continue
        with within(f"characters[{place}]"):
            if character.is_npc:
                npcs += 1
                require(npcs <= limits.CHARACTERS, "", f"is past the limit of {limits.CHARACTERS}.")
            else:
                party.take(character.name)
            if character.seat:
                played[character.seat] += 1
                most = limits.CHARACTERS_A_PLAYER
                require(played[character.seat] <= most, "seat", f"a player runs at most {most}.")


def _habits(draft: Draft, row: Habits) -> dict[str, Any]:
    for action, ability in row.abilities.items():
        require_among(draft.allowed.actions, action, "abilities")
        require_among(draft.allowed.abilities, ability, f"abilities.{action}")
    habits: dict[str, Any] = dict(row.abilities)
    if row.target:
        habits["target"] = draft.characters.key(row.target, "target")
    if row.attempt:
        with within("attempt"):
            habits["attempt"] = msgspec.to_builtins(draft.attempt(row.attempt))
            require_rollable(row.attempt)
    return habits


def _but(row: Row, *names: str) -> dict[str, Any]:
    return {name: value for name, value in asdict(row).items() if name not in names}
