"""One character as a file: its sheet, without its rolls, its ledger or its table.

Its skills come whole, as the next table may lack them, and its rows name them by name.
"""

from typing import IO, Any

import msgspec

from campaigns import limits
from campaigns.models import Campaign
from campaigns.systems import System
from characters.files import CharacterList, character_lists
from characters.lookup import all_skills
from characters.models import Character
from pictures.files import checked, webp_of
from transfer import schema
from transfer.reading import read_character, read_row
from transfer.sheets import (
    SheetRow,
    SkillFields,
    check_lists,
    check_sheet,
    check_skill,
    export_lists,
    whole_row,
)
from transfer.systems import limits_of, require_same_system
from web.faults import Fault, Names, require, require_within, within
from web.refusals import Refused
from web.values import Row, row_of


class CarriedSkill(SkillFields, kw_only=True):
    ranks: int | None = None
    """None for one that the character has not learned, but one of its rows names."""


class CarriedCharacter(SheetRow, kw_only=True):
    skills: list[CarriedSkill] = []
    webp: bytes = b""
    """Its portrait."""


class CharacterFile(Row, kw_only=True):
    format: str
    version: int
    system: str
    character: msgspec.Raw


def carried_lists(game: System) -> list[CharacterList[Any]]:
    return [each for each in character_lists(game) if each.moves_with_character]


def carried_row(game: System) -> type[CarriedCharacter]:
    row: type[CarriedCharacter] = whole_row(CarriedCharacter, game, carried_lists(game))
    return row


def export_character(character: Character) -> bytes:
    if character.is_npc:
        raise Refused("Only a party member can be exported. NPCs go with their campaign.")
    game, ranks = character.campaign.game, character.training
    known, needed = {skill.key: skill for skill in all_skills(character.campaign)}, set(ranks)

    def swap(noun: str, key: str, path: str) -> str:
        needed.add(key)
        return known[key].name if key in known else ""

    lists = export_lists(character, carried_lists(game), swap)
    skills = [row_of(known[k], CarriedSkill, ranks=ranks.get(k)) for k in known if k in needed]
    webp = webp_of(character.campaign, character.picture)
    row = row_of(character, carried_row(game), skills=skills, webp=webp, saved_rolls={}, **lists)
    file = CharacterFile(
        format=schema.CHARACTER_FORMAT,
        version=schema.VERSION,
        system=game.name,
        character=msgspec.Raw(msgspec.json.encode(row)),
    )
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def read_character_file(file: IO[bytes], campaign: Campaign) -> CarriedCharacter:
    try:
        content = read_character(file, CharacterFile)
        require_same_system(content.system, campaign, "character")
        with within("character"):
            character = read_row(content.character, carried_row(campaign.game))
            _check(character, campaign)
    except Fault as fault:
        raise Refused(f"Nothing was imported. {fault}", "file") from None
    return character


def rows_to_give(
    character: CarriedCharacter, campaign: Campaign, skill_keys: dict[str, str]
) -> dict[CharacterList[Any], list[Any]]:
    def swap(noun: str, name: str, path: str) -> str:
        if noun != "skill" or not name:
            return ""
        require(name in skill_keys, path, f"no skill in this file is called “{name}”.")
        return skill_keys[name]

    return check_lists(character, campaign, carried_lists(campaign.game), swap)


def _check(character: CarriedCharacter, campaign: Campaign) -> None:
    check_sheet(character, campaign)
    if character.webp:
        checked(character.webp, "webp")
    names = Names(limits.SKILLS)
    for place, skill in enumerate(character.skills):
        with within(f"skills[{place}]"):
            check_skill(skill, campaign)
            names.take(skill.name)
            if skill.ranks is not None:
                require_within(limits_of(campaign).ranks, skill.ranks, "ranks")
    rows_to_give(character, campaign, {skill.name: skill.name for skill in character.skills})
