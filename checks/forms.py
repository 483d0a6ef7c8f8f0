"""Forms that are the same in every system."""

from typing import Any

from campaigns.chat import CHAT_LENGTH
from campaigns.models import Audience, Campaign
from characters.systems import AVERAGE_SCORE, rules_of
from checks.by_formula.forms import FormulaNumbersForm
from checks.by_formula.terms import FormulaTerms
from checks.records import Correctable, Corrections
from checks.systems import NPC_AUDIENCES, PLAYER_AUDIENCES, AudienceField, system_of
from rules.limits import Limits
from web.fields import Form, Line, Note, Number, Tick
from web.refusals import Refused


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
    """The numbers of every row of a roll, saved together. `version` is the one that was shown."""

    version = Number(Limits(1, 1_000_000), required=True)

    def __init__(self, campaign: Campaign, record: Correctable, data: Any = None) -> None:
        super().__init__(data, initial={"version": len(record.terms)})
        own = system_of(campaign).numbers_form
        self.rows = [
            (FormulaNumbersForm if isinstance(terms, FormulaTerms) else own).for_correcting(
                terms, faces, data
            )
            for terms, faces in record.rollers()
        ]
        for place, row in enumerate(self.rows):
            row.auto_id, row.prefix = "correct-%s", f"row{place}" if place else None

    def corrections(self) -> Corrections:
        """For each row that was sent. A refusal names every wrong field, in whichever row."""
        sent = {
            place: row
            for place, row in enumerate(self.rows)
            if any(field.html_name in self.data for field in row)
        }
        wrong = {
            row.add_prefix(name): " ".join(map(str, errors))
            for row in sent.values()
            for name, errors in row.errors.items()
        }
        if wrong:
            refused = Refused("Some fields need another look.")
            refused.messages = wrong
            raise refused
        return {place: row.corrected for place, row in sent.items()}


class ScoreForm(Form):
    """For a call whose target's score has gone blank."""

    def __init__(self, campaign: Campaign, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["score"] = Number(rules_of(campaign).sheet_form.score_limits, required=True)
        self.fields["score"].widget.attrs["data-start"] = AVERAGE_SCORE


class PriceForm(Form):
    """The SD that the tapped button showed. An action pays that or nothing."""

    price = Number(Limits(0, 1_000_000), blank=0)
