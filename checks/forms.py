"""Forms that are the same in every system."""

from typing import Any, Self

from campaigns import limits
from campaigns.fields import Form, Line, Name, Number, Tick
from campaigns.models import Audience, Campaign
from characters.forms import SOME_SD
from characters.models import Character
from checks.records import CheckRecord, ContestRecord
from checks.systems import system_of
from checks.systems.base import NPC_AUDIENCES, PLAYER_AUDIENCES, AudienceField, NumbersForm
from rules.limits import Limits


class LineForm(Form):
    text = Line(max_length=limits.CHAT_LENGTH, error_messages={"required": "Type something first."})
    character = Line(required=False)
    audience = AudienceField(PLAYER_AUDIENCES)
    as_chat = Tick()


class AgainForm(Form):
    audience = AudienceField(NPC_AUDIENCES)


class SaveRollForm(Form):
    text = Line(
        label="A name, a colon and a formula",
        max_length=limits.CHAT_LENGTH,
        placeholder="Longsword: 1d8+3",
    )


class SavedRollForm(Form):
    name = Name()


class RollSavedForm(SavedRollForm):
    audience = AudienceField(Audience.choices)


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


class PlayingForm(Form):
    character = Line()


class AudienceForm(Form):
    roller = Line()
    audience = AudienceField(Audience.choices)


class CorrectionForm(Form):
    """Goes beside a `NumbersForm`: which roller, in which version of the roll."""

    version = Number(Limits(1, 1_000_000), required=True)

    def __init__(self, rollers: int, data: Any) -> None:
        super().__init__(data)
        self.fields["place"] = Number(Limits(0, rollers - 1), blank=0)


def correction_forms(
    campaign: Campaign, record: CheckRecord | ContestRecord, data: Any = None
) -> list[NumbersForm]:
    """One for each roller."""
    numbers_form = system_of(campaign).numbers_form
    forms = [numbers_form.for_correcting(terms, faces, data) for terms, faces in record.rollers()]
    for place, form in enumerate(forms):
        form.auto_id = f"correct-{place}-%s"
    return forms
