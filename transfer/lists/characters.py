from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, ClassVar, Generic

import msgspec
from django.db.models import QuerySet

from campaigns import limits
from campaigns.files import CameFrom, Draft, Export, FileList, FileRows
from campaigns.models import Seat
from campaigns.systems import System
from campaigns.who import ANY_COLOUR, NPC_COLOUR
from characters.files import CharacterList, character_lists
from characters.models import Character, CounterChange, Skill
from characters.notes import KEPT_LENGTH
from characters.systems import rules_of
from checks.files import A, load_attempt
from checks.systems import any_attempt, read_attempt
from rules.limits import Limits
from transfer.sheets import (
    SheetRow,
    check_lists,
    check_sheet,
    export_lists,
    whole_row,
)
from transfer.systems import limits_of
from web.faults import Names, clean_name, require, require_among, require_within, within
from web.values import Row, fields_of, row_of


class Habits(Row, Generic[A], kw_only=True):
    target: str = ""
    abilities: dict[str, str] = {}
    """By action."""
    kind: str = ""
    """The action that a button of several opens on."""
    move: str = ""
    attempt: A | None = None


class CharacterRow(SheetRow, kw_only=True):
    long_texts: ClassVar = {**SheetRow.long_texts, "gm_note": KEPT_LENGTH}

    id: str
    seat: str = ""
    colour: int = NPC_COLOUR
    picture: str = ""
    removed: bool = False
    is_npc: bool = False
    on_stage: bool = True
    in_running_scene: bool = False
    met: bool = False
    stem: str = ""
    came_from: CameFrom = ""
    sheet_open: bool = False
    gm_note: str = ""
    level_is_news: bool = False
    is_unfinished: bool = False
    sd: int = 0
    training: dict[str, int] = {}
    habits: Any = None


class Characters(FileList[CharacterRow]):
    name, is_required = "characters", True
    most = 10_000  # removed ones count, since their rolls still refer to them

    def row_for(self, game: System) -> Any:
        row = whole_row(CharacterRow, game, character_lists(game))
        habits = ("habits", Habits[any_attempt()] | None, None)  # type: ignore[misc]
        return msgspec.defstruct(row.__name__, [habits], bases=(row,), kw_only=True)

    def export(self, export: Export) -> Iterator[CharacterRow]:
        campaign = export.campaign
        row, lists = self.row_for(campaign.game), character_lists(campaign.game)
        skills = list(campaign.skills.order_by("pk"))
        for character in export.number(campaign.characters.all()):
            ranks = character.training
            yield row_of(
                character,
                row,
                id=export.id(Character, character.pk),
                seat=export.id(Seat, character.seat_id),
                picture=export.swap("picture", character.picture, ""),
                saved_rolls={},
                scores=dict(sorted(character.scores.items())),
                training={export.id(Skill, s.pk): ranks[s.key] for s in skills if s.key in ranks},
                habits=_export_habits(export, dict(character.habits)),
                **export_lists(character, lists, export.swap),
            )

    def load(self, draft: Draft, rows: FileRows[CharacterRow]) -> None:
        cast, lists = [], character_lists(draft.campaign.game)
        for path, row in rows:
            with within(path):
                cast.append(_character(draft, row, tuple(each.name for each in lists)))
                draft.of(Character).add(row.id, cast[-1])
        _require_room(cast)
        # These come second, since they may name a character further down.
        gifts = []
        for (path, row), character in zip(rows, cast, strict=True):
            with within(path):
                if checked := check_lists(row, draft.campaign, lists, draft.swap):
                    gifts.append((character, checked))
                if row.habits:
                    with within("habits"):
                        character.habits = _load_habits(draft, row.habits)
        draft.insert(cast)
        for character, checked in gifts:
            draft.write(partial(_give, character, checked))

    def to_clear(self, campaign_id: int) -> QuerySet[CounterChange]:
        return CounterChange.objects.filter(character__campaign=campaign_id)


CHARACTERS = Characters()


def _character(draft: Draft, row: Any, lists: tuple[str, ...]) -> Character:
    check_sheet(row, draft.campaign, is_npc=row.is_npc)
    require_within(ANY_COLOUR, row.colour, "colour")
    require_within(Limits(0, row.sd_max), row.sd, "sd")
    require(row.is_npc or row.on_stage, "on_stage", "only an NPC can be off stage.")
    row.met |= row.is_npc and row.on_stage
    row.stem = row.stem and clean_name(row.stem, "stem")
    seat = draft.of(Seat).find_if_named(row.seat, "seat")
    require(not (seat and row.is_npc), "seat", "an NPC has no player.")
    require(not (seat and seat.removed) or row.removed, "seat", "that member was removed.")
    for skill, ranks in row.training.items():
        require_within(limits_of(draft.campaign).ranks, ranks, f"training.{skill}")
    row.picture = draft.swap("picture", row.picture, "picture")
    return Character(
        campaign=draft.campaign,
        seat=seat,
        training={draft.of(Skill).find(s, "training").key: n for s, n in row.training.items()},
        **fields_of(row, but=("id", "seat", "training", "habits", "saved_rolls", *lists)),
    )


def _give(character: Character, checked: dict[CharacterList[Any], list[Any]]) -> None:
    for each, rows in checked.items():
        each.give(character, rows)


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


def _export_habits(export: Export, stored: dict[str, Any]) -> Habits[Any] | None:
    habits: Habits[Any] = Habits(target=export.swap("character", stored.pop("target", ""), ""))
    habits.kind, habits.move = stored.pop("kind", ""), stored.pop("move", "")
    if data := stored.pop("attempt", None):
        attempt = read_attempt(export.campaign, data)
        swapped = attempt.swapped(export.swap)
        if swapped.skill or not attempt.skill:  # the skill may have been removed
            habits.attempt = swapped
    habits.abilities = dict(sorted(stored.items()))
    return None if habits == Habits() else habits


def _load_habits(draft: Draft, row: Habits[Any]) -> dict[str, Any]:
    for action, ability in row.abilities.items():
        require_among(limits_of(draft.campaign).actions, action, "abilities")
        require_among(rules_of(draft.campaign).sheet_form.abilities, ability, f"abilities.{action}")
    habits: dict[str, Any] = dict(row.abilities)
    if row.kind:
        require_among(limits_of(draft.campaign).actions, row.kind, "kind")
        habits["kind"] = row.kind
    if row.move:
        habits["move"] = clean_name(row.move, "move")
    if row.target:
        habits["target"] = draft.swap("character", row.target, "target")
    if row.attempt:
        with within("attempt"):
            habits["attempt"] = msgspec.to_builtins(load_attempt(draft, row.attempt))
            row.attempt.check_rollable()
    return habits
