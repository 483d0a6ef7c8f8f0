from typing import Any, Self

from campaigns.models import Audience, Campaign
from characters.models import Character
from characters.rests.rest import SOME_SD
from checks.systems import AudienceField
from web.fields import Choices, Form, Line, Number


class RestoreForm(Form):
    """The fields of a rest's form that say whose SD move, and how many."""

    characters = Choices()
    amount = Number(SOME_SD)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.offer("characters", campaign.characters.in_play().values_list("key", "name"))


class SpendForm(Form):
    amount = Number(SOME_SD, required=True, initial=1, label="SD")
    note = Line(label="On what (optional)", required=False)
    audience = AudienceField(Audience.choices)

    @classmethod
    def opening(cls, character: Character, chosen: str) -> Self:
        """Hidden if the character's rolls are. With no result to keep back, blind is private."""
        hidden = Audience.SECRET if character.is_npc else Audience.PRIVATE
        form = cls(initial={"audience": chosen if chosen == Audience.PUBLIC else hidden})
        form.offer("audience", [(each.value, each.label) for each in (Audience.PUBLIC, hidden)])
        if character.is_guarded:
            del form.fields["audience"]
        return form
