"""Who plays whom, and who is still in the story."""

from typing import Any

from django.shortcuts import get_object_or_404

from campaigns import feed
from campaigns.changes import action, gm_action
from campaigns.models import Seat
from characters.actions.notes import leave_note_with_gm
from characters.actions.sheets import require_room_for_another
from characters.lookup import own_character
from characters.models import Character
from characters.signals import character_changed, character_claimed, character_left
from pictures.actions import share
from web.edits import Edit
from web.refusals import NotAllowed, Refused


@action
def claim_character(seat: Seat, key: str) -> None:
    character = get_object_or_404(seat.campaign.characters.party(), key=key)
    if character.seat:
        raise Refused(f"{character.seat} has already claimed {character}.")
    _give(character, seat)


@action
def give_back(seat: Seat, key: str) -> None:
    character = own_character(seat, key)
    if character.seat != seat:
        raise NotAllowed(f"You do not play {character}.")
    _free(character, keeps_calls=True)  # or giving back and claiming again would dodge one
    feed.announce(seat.campaign, f"{seat} gave back {character}, who is free to claim.")


@gm_action
def hand_over(seat: Seat, key: str, edit: Edit) -> None:
    """To another member or, given none, to whoever claims the character."""
    character = get_object_or_404(seat.campaign.characters.party(), key=key)
    player_key = edit.onto({"player": character.seat.key if character.seat else ""})["player"]
    members = seat.campaign.seats.at_table()
    player = get_object_or_404(members, key=player_key) if player_key else None
    if player == character.seat:
        raise Refused(f"{character} is already {f'{player}’s' if player else 'free to claim'}.")
    if character.seat:
        _free(character)
    if player:
        _give(character, player)
    else:
        feed.announce(seat.campaign, f"{character} is free to claim.")


@action
def remove_character(seat: Seat, key: str) -> None:
    character = own_character(seat, key)
    remove_from_play(character)
    if not character.is_npc:
        feed.report(seat, f"removed {character} from the party.")


def remove_from_play(character: Character) -> None:
    character_changed.send(Character, character=character, why=f"{character} was removed")
    character.removed = True
    character.save(update_fields=["removed"])
    character_left.send(Character, character=character)
    if character.picture:
        share(character.campaign, "", [character])


def free_characters_of(seat: Seat, **_: Any) -> None:
    for character in seat.characters.party():
        _free(character)


def _give(character: Character, player: Seat) -> None:
    require_room_for_another(player)
    character.seat = player
    character.save(update_fields=["seat"])
    player.play(character.key)
    feed.announce(player.campaign, f"{player} now plays {character}.")
    character_claimed.send(Character, character=character)


def _free(character: Character, *, keeps_calls: bool = False) -> None:
    why = f"{character} changed hands"
    character_changed.send(Character, character=character, why=why, keeps_calls=keeps_calls)
    leave_note_with_gm(character)
    character.seat, character.habits = None, {}
    character.save(update_fields=["seat", "habits"])
