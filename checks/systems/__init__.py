"""Where the rule systems differ, for this layer. Requests and contests exist only in d20."""

import msgspec

from campaigns.fields import Form
from campaigns.models import Campaign
from campaigns.systems import System
from checks.attempts import Attempt
from checks.systems.base import CheckSystem
from checks.systems.d20 import gm_forms, numbers, picks, roll_forms
from checks.systems.d20.answer_form import D20AnswerForm
from checks.systems.d20.attempt import D20Attempt
from checks.systems.roll_under import forms as roll_under_forms
from checks.systems.roll_under import picks as roll_under_picks
from checks.systems.roll_under.attempt import RollUnderAttempt

CHECK_SYSTEMS: dict[str, CheckSystem] = {
    System.D20: CheckSystem(
        attempt=D20Attempt,
        picks=picks.picks,
        roll_form=roll_forms.D20RollForm,
        gm_roll_form=roll_forms.D20GmRollForm,
        call_form=gm_forms.D20CallForm,
        answer_form=D20AnswerForm,
        numbers_form=numbers.D20NumbersForm,
    ),
    System.ROLL_UNDER: CheckSystem(
        attempt=RollUnderAttempt,
        picks=roll_under_picks.picks,
        roll_form=roll_under_forms.RollUnderRollForm,
        gm_roll_form=roll_under_forms.RollUnderGmRollForm,
        call_form=roll_under_forms.RollUnderCallForm,
        answer_form=Form,
        numbers_form=roll_under_forms.RollUnderNumbersForm,
    ),
}


def system_of(campaign: Campaign) -> CheckSystem:
    return CHECK_SYSTEMS[campaign.system]


def read_attempt(campaign: Campaign, data: object) -> Attempt:
    return msgspec.convert(data, system_of(campaign).attempt)
