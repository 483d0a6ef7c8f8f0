"""Writing notes. Nothing is announced, since the table may not read them."""

from campaigns.changes import action
from campaigns.models import Seat
from characters.lookup import own_character
from characters.models import Character
from characters.notes import KEPT_LENGTH, notes_for
from web.edits import Edit


@action
def write_notes(seat: Seat, key: str, edit: Edit) -> None:
    character = own_character(seat, key)
    notes = notes_for(character, seat.viewer)
    written = edit.onto(notes)
    seat.campaign.characters.filter(pk=character.pk).update(**{n: written[n] for n in notes})


def leave_note_with_gm(character: Character) -> None:
    """As a character leaves its player, so that the next cannot read what this one wrote."""
    if character.player_note:
        both = f"{character.gm_note}\n\n{character.seat}’s note:\n{character.player_note}"
        character.gm_note, character.player_note = both.strip()[:KEPT_LENGTH], ""
        character.save(update_fields=["gm_note", "player_note"])
