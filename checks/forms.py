"""Forms that are the same in every system."""

from typing import Any

from campaigns.chat import CHAT_LENGTH
from campaigns.models import Audience, Campaign
from characters.systems import AVERAGE_SCORE, rules_of
from checks.records import Correctable
from checks.systems import NPC_AUDIENCES, PLAYER_AUDIENCES, AudienceField, NumbersForm, system_of
from rules.limits import Limits
from web.fields import Form, Line, Note, Number, Tick


class LineForm(Form):
    text = Note(
        max_length=CHAT_LENGTH, required=True, error_messages={"required": "Type something first."}
    )
    character = Line(required=False)
    audience = AudienceField(PLAYER_AUDIENCES)
    as_chat = Tick()


class AgainForm(Form):
    audience = AudienceField(NPC_AUDIENCES)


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
    campaign: Campaign, record: Correctable, data: Any = None
) -> list[NumbersForm]:
    """One for each roller."""
    numbers_form = system_of(campaign).numbers_form
    forms = [numbers_form.for_correcting(terms, faces, data) for terms, faces in record.rollers()]
    for place, form in enumerate(forms):
        form.auto_id = f"correct-{place}-%s"
    return forms


class ScoreForm(Form):
    """For a call whose target's score has gone blank."""

    def __init__(self, campaign: Campaign, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["score"] = Number(rules_of(campaign).sheet_form.score_limits, required=True)
        self.fields["score"].widget.attrs["data-start"] = AVERAGE_SCORE
