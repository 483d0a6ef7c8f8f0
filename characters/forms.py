from campaigns.models import Viewer
from characters.models import Character
from characters.notes import notes_for
from pictures.forms import PictureField
from web.edits import EditForm
from web.fields import Choice, Form, Name, Note, Tick
from web.text import NOTE_LENGTH


class NewNpcForm(Form):
    name = Name(label="New NPC")
    off_stage = Tick(label="Off stage")
    for_later = Tick()
    unless_found = Tick()


class HandOverForm(EditForm):
    player = Choice(label="Played by")

    def __init__(self, character: Character) -> None:
        super().__init__(initial={"player": character.seat.key if character.seat else ""})
        members = character.campaign.seats.at_table().values_list("key", "name")
        self.offer("player", [("", "Nobody: free to claim"), *members])


class NotesForm(EditForm):
    """It has a field for each note that the viewer may read."""

    def __init__(self, character: Character, viewer: Viewer) -> None:
        notes = notes_for(character, viewer)
        super().__init__(initial=notes, auto_id="tool-%s")
        wording = {
            "gm_note": ("The GM’s note", "No player sees it."),
            "player_note": ("The player’s note", f"For {character}’s player and the GM."),
        }
        for name, note in notes.items():
            label, help_text = wording[name]
            longest = max(NOTE_LENGTH, len(note))
            self.fields[name] = Note(label=label, help_text=help_text, max_length=longest)


class PortraitForm(EditForm):
    picture = PictureField("portrait")
