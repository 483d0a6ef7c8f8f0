from typing import Any, Self

from django.db.models import Q

from campaigns.models import Audience, Campaign
from characters.models import Character
from checks.systems import AudienceField
from rules import d20
from rules.limits import Limits
from web.fields import Choices, Form, Line, Number
from web.text import tidy

SOME_SD = Limits(1, d20.SD.high)


class RestoreForm(Form):
    """At first the whole party is ticked, or just `only`."""

    characters = Choices(label="Who")
    amount = Number(SOME_SD, label="SD", help_text="Leave it blank to restore in full.")

    def __init__(self, campaign: Campaign, data: Any = None, only: str = "") -> None:
        super().__init__(data, auto_id="tool-%s")
        # An NPC is listed only when the GM came from its sheet.
        cast = campaign.characters.in_play()
        listed = list(cast if data else cast.filter(Q(is_npc=False) | Q(key=tidy(only))))
        self.offer("characters", [(c.key, c.name) for c in listed])
        self.initial["characters"] = [only] if only else [c.key for c in listed]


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
