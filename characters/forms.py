from typing import Any

from django import forms

from campaigns.edits import EditForm
from campaigns.fields import Choice, Choices, Form, Name, Number, Tick
from campaigns.models import Campaign
from characters.models import Character
from rules import d20
from rules.limits import Limits

SOME_SD = Limits(1, d20.SD.high)


class NewNpcForm(Form):
    name = Name(label="New NPC")
    off_stage = Tick(label="Off stage")


class HandOverForm(EditForm):
    player = Choice(label="Played by")

    def __init__(self, character: Character) -> None:
        super().__init__(initial={"player": character.seat.key if character.seat else ""})
        members = character.campaign.seats.at_table().values_list("key", "name")
        self.offer("player", [("", "Nobody: free to claim"), *members])


class RestoreForm(Form):
    """At first the whole party is ticked, or just `only`."""

    characters = Choices(label="Who")
    amount = Number(SOME_SD, label="SD", help_text="Leave it blank to restore in full.")

    def __init__(self, campaign: Campaign, data: Any = None, only: str = "") -> None:
        super().__init__(data, auto_id="tool-%s")
        # An NPC is listed only when the GM came from its sheet.
        listed = [c for c in campaign.characters.in_play() if data or not c.is_npc or c.key == only]
        self.offer("characters", [(c.key, c.name) for c in listed])
        self.initial["characters"] = [only] if only else [c.key for c in listed]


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
