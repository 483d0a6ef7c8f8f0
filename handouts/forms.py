from campaigns.models import Campaign
from handouts.actions import written_on
from handouts.limits import TEXT_LENGTH
from handouts.models import Handout
from pictures.forms import PictureField
from web.edits import EditForm
from web.fields import Choices, Form, Keys, Name, Note, Tick


class HandoutForm(EditForm):
    title = Name(label="Title", error_messages={"required": "Type a title."})
    text = Note(
        label="Text",
        max_length=TEXT_LENGTH,
        help_text="Readers get all of it. *Italic*, **bold**, # heading, - list and > quote work.",
    )
    picture = PictureField("handout")
    scenes = Choices(
        label="Scenes", required=False, help_text="While one runs, this is on your dashboard."
    )

    def __init__(self, campaign: Campaign, handout: Handout) -> None:
        super().__init__(initial=written_on(handout), auto_id="handout-%s")
        self.fields["text"].widget.attrs["rows"] = 12
        self.offer_or_drop("scenes", campaign.scenes.values_list("key", "name"))


class EveryoneForm(Form):
    again = Tick()


class PlayersForm(Form):
    players = Keys(required=True)
