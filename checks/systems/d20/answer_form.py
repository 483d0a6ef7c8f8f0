from campaigns.fields import Choice, named
from checks.systems.d20.roll_forms import EffortForm
from rules import d20


class D20AnswerForm(EffortForm):
    """What a player brings to a called roll."""

    ability = Choice(named(d20.ABILITIES), label="Your ability")
