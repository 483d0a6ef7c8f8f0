from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from transfer import limits
from transfer.limits import spell_size
from web.fields import Form, Keys, Line, Name


class Upload(forms.FileField):
    default_error_messages = {"required": "Choose a file.", "empty": "The file is empty."}

    def __init__(self, label: str, most_bytes: int) -> None:
        super().__init__(label=label, help_text=f"A .json file of up to {spell_size(most_bytes)}.")
        self.most_bytes = most_bytes
        self.too_large = f"The file is over the limit of {spell_size(most_bytes)}."
        self.widget.attrs |= {
            "accept": ".json,application/json",
            "data-most-bytes": most_bytes,
            "data-too-large": self.too_large,
        }

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value.size > self.most_bytes:
            raise ValidationError(self.too_large)


class CampaignUploadForm(Form):
    file = Upload("Campaign file", limits.CAMPAIGN_BYTES)


class CharacterUploadForm(Form):
    file = Upload("Character file", limits.CHARACTER_BYTES)
    name = Name(label="A new name (optional)", required=False)


class ChosenScenesForm(Form):
    scenes = Keys()


class AdventureUploadForm(Form):
    file = Upload("Adventure file", limits.ADVENTURE_BYTES)


class PreviewedAdventureForm(AdventureUploadForm):
    """The file comes again, so that the server keeps nothing between the preview and the tap."""

    stamp = Line(required=False)
    skills = Keys()
