"""Finding characters and skills through a seat. What is off stage does not exist for a player."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Seat, Viewer
from campaigns.panels import Board
from campaigns.queries import campaign_query
from characters.models import Character, Skill
from web.prepared import prepared
from web.refusals import NotAllowed, Refused

NO_LONGER_HERE = "Someone you chose is no longer in the scene. Choose again."
NO_LONGER_LISTED = "The GM has removed that from the campaign. Choose again."


def known_character(seat: Seat, key: str) -> Character:
    character = _find_character(seat, key)
    if character is None:
        raise Http404
    return character


def own_character(seat: Seat, key: str) -> Character:
    """One that the seat may act for: its own or, for a GM, any."""
    character = known_character(seat, key)
    if not character.is_run_by(seat.viewer):
        raise NotAllowed(f"{character} is not your character.")
    return character


def readable_character(seat: Seat, key: str) -> Character:
    character = known_character(seat, key)
    if character.is_guarded and not seat.is_gm:
        raise NotAllowed("Only the GM can read that sheet.")
    return character


def find_npc(campaign: Campaign, key: str) -> Character:
    """On stage or off, so only for a GM."""
    return get_object_or_404(campaign.characters.in_play(), key=key, is_npc=True)


def chosen_character(seat: Seat, key: str, field: str) -> Character:
    """One picked in a form, which may have been open for a while."""
    character = _find_character(seat, key)
    if character is None:
        raise Refused(NO_LONGER_HERE, field)
    return character


def chosen_skill(campaign: Campaign, key: str) -> Skill | None:
    skill = next(iter(_skill(campaign.pk, key)), None) if key else None
    if key and skill is None:
        raise Refused(NO_LONGER_LISTED, "pick")
    return skill


def cast_by_key(board: Board) -> dict[str, Character]:
    return {each.key: each for each in board.read(all_characters)}


def skills_by_key(board: Board) -> dict[str, Skill]:
    return {each.key: each for each in board.read(all_skills)}


def _party_by_seat(board: Board) -> dict[int | None, list[Character]]:
    """Under None are those whom nobody has claimed."""
    found: dict[int | None, list[Character]] = {}
    for character in board.read(all_characters):
        if not character.is_npc:
            found.setdefault(character.seat_id, []).append(character)
    return found


def played_by(board: Board, seat_id: int | None) -> list[Character]:
    return board.derive(_party_by_seat).get(seat_id, [])


def known_as(member: str, characters: Sequence[str]) -> str:
    """Such as “Ana (Ilse)”, since the table knows a player by their characters."""
    return f"{member} ({', '.join(characters)})" if characters else member


@campaign_query()
def all_characters(campaign_id: int) -> QuerySet[Character]:
    """All who are at hand: no NPC who is off stage, unless it is in the wings."""
    return Character.objects.at_hand().filter(campaign_id=campaign_id)


def whole_cast(campaign: Campaign) -> list[Character]:
    """It can be long, so it is not for the room."""
    return list(campaign.characters.in_play())


def all_skills(campaign: Campaign) -> list[Skill]:
    return sorted(_skills(campaign.pk), key=lambda skill: skill.name.casefold())


def _find_character(seat: Seat, key: str) -> Character | None:
    for character in _character(seat.campaign_id, seat.pk, key, is_gm=seat.is_gm):
        character.campaign = seat.campaign
        return character
    return None


@prepared
def _character(campaign_id: int, seat_id: int, key: str, *, is_gm: bool) -> QuerySet[Character]:
    known = Character.objects.known_to(Viewer(seat_id, is_gm))
    return known.filter(campaign_id=campaign_id, key=key)


@prepared
def _skill(campaign_id: int, key: str) -> QuerySet[Skill]:
    return Skill.objects.filter(campaign_id=campaign_id, key=key)


@prepared
def _skills(campaign_id: int) -> QuerySet[Skill]:
    return Skill.objects.filter(campaign_id=campaign_id)
