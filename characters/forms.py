from characters.models import Character
from web.edits import EditForm
from web.fields import Choice, Form, Name, Tick


class NewNpcForm(Form):
    name = Name(label="New NPC")
    off_stage = Tick(label="Off stage")


class HandOverForm(EditForm):
    player = Choice(label="Played by")

    def __init__(self, character: Character) -> None:
        super().__init__(initial={"player": character.seat.key if character.seat else ""})
        members = character.campaign.seats.at_table().values_list("key", "name")
        self.offer("player", [("", "Nobody: free to claim"), *members])
