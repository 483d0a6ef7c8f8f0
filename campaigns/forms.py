from typing import Any

from django.forms import CharField, HiddenInput

from campaigns.keys import new_token
from campaigns.limits import WELCOME_LENGTH
from campaigns.models import Campaign
from campaigns.systems import system_choices
from web.edits import EditForm
from web.fields import Choice, Choices, Form, Name, Note, Segments


class NewCampaignForm(Form):
    name = Name(label="Campaign name", placeholder="The Toll Bridge")
    system = Choice(label="System", required=True, widget=Segments)
    gm_name = Name(label="Your name (optional)", required=False, placeholder="GM")
    # Tells one drawing of the form from the next, so that each makes one campaign.
    drawn = CharField(required=False, initial=new_token, widget=HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("system", system_choices())


class JoinForm(Form):
    name = Name(label="Your name")


class MemberForm(Form):
    name = Name(label="Name")


class SettingsForm(EditForm):
    name = Name(label="Campaign name")
    house_rules = Choices(label="House rules", required=False)
    welcome = Note(
        label="Welcome",
        max_length=WELCOME_LENGTH,
        help_text="It heads the form for a new character. Say how to choose scores, for one.",
    )

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(initial={name: getattr(campaign, name) for name in self.base_fields})
        self.offer("house_rules", campaign.game.house_rules.items())


class DeleteCampaignForm(Form):
    confirmation = Name(label="Type the campaign’s name to confirm")
