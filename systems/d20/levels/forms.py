from typing import Any

from django import forms

from campaigns.models import Campaign
from rules import d20
from rules.limits import Limits
from web.fields import Choices, Form, Number


class LevelForm(Form):
    """It sends the levels that it showed, so that two GMs do not both raise the party."""

    characters = Choices(label="Who")
    by = Number(Limits(1, d20.LEVELS.high - 1), blank=1, label="Levels to add")
    levels = forms.CharField(required=False, widget=forms.HiddenInput({"data-keep": True}))

    def __init__(self, campaign: Campaign, data: Any = None, everyone: bool = False) -> None:
        super().__init__(data, auto_id="tool-%s")
        party = list(campaign.characters.party())
        self.offer("characters", [(c.key, f"{c}, level {c.level}") for c in party])
        self.initial["levels"] = " ".join(f"{c.key}:{c.level}" for c in party)
        if everyone or len(party) == 1:
            self.initial["characters"] = [c.key for c in party]

    def clean_levels(self) -> dict[str, str]:
        return dict(pair.partition(":")[::2] for pair in self.cleaned_data["levels"].split())
