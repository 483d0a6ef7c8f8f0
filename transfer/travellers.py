"""One character as a file: its sheet, without its rolls, its ledger or its table."""

from typing import IO

import msgspec

from campaigns import limits
from campaigns.systems import SYSTEMS
from characters.lookup import all_skills
from characters.models import Character
from transfer import schema
from transfer.exporting import row_of
from transfer.faults import Fault, require_among, require_within, within
from transfer.reading import read_character
from transfer.systems import ALLOWED
from transfer.vetting import Names, vet_sheet, vet_skill
from web.refusals import Refused


def export_character(character: Character) -> bytes:
    if character.is_npc:
        raise Refused("Only a party member can be exported. NPCs go with their campaign.")
    skills = [
        row_of(skill, schema.TrainedSkill, ranks=character.training[skill.key])
        for skill in all_skills(character.campaign)
        if skill.key in character.training
    ]
    file = schema.CharacterFile(
        format=schema.CHARACTER_FORMAT,
        version=schema.VERSION,
        system=character.campaign.system,
        character=row_of(character, schema.Traveller, skills=skills),
    )
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def read_traveller(file: IO[bytes], system: str) -> schema.Traveller:
    try:
        content = read_character(file)
        require_among(SYSTEMS, content.system, "system")
        if content.system != system:
            raise Fault(
                "system",
                f"This character plays {SYSTEMS[content.system]}, and this campaign "
                f"{SYSTEMS[system]}.",
            )
        with within("character"):
            _vet(content.character, system)
    except Fault as fault:
        raise Refused(f"Nothing was imported. {fault}", "file") from None
    return content.character


def _vet(traveller: schema.Traveller, system: str) -> None:
    allowed, names = ALLOWED[system], Names(limits.SKILLS)
    vet_sheet(traveller, allowed)
    for place, skill in enumerate(traveller.skills):
        with within(f"skills[{place}]"):
            vet_skill(skill, allowed)
            names.take(skill.name)
            require_within(allowed.ranks, skill.ranks, "ranks")
