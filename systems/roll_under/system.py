from campaigns.systems import System
from checks.systems import CheckSystem
from history.systems import COLUMNS, KINDS, VERDICTS, ReviewSystem
from systems.roll_under import forms, reference
from systems.roll_under.attempt import RollUnderAttempt
from systems.roll_under.demo import DEMO
from systems.roll_under.picks import picks
from systems.roll_under.sheet import RollUnderRules
from web.fields import Form

CHECKS = CheckSystem(
    attempt=RollUnderAttempt,
    picks=picks,
    roll_form=forms.RollUnderRollForm,
    gm_roll_form=forms.RollUnderGmRollForm,
    call_form=forms.RollUnderCallForm,
    answer_form=Form,
    numbers_form=forms.RollUnderNumbersForm,
)

HISTORY = ReviewSystem(
    kinds=KINDS,
    verdicts=VERDICTS,
    columns=COLUMNS,
    rules_template="roll_under/rules.html",
    tables=reference.tables,
    odds_form=reference.RollUnderOddsForm,
)

SYSTEM = System(
    name="roll_under",
    label="3d6 roll-under",
    parts=(RollUnderRules(), CHECKS, HISTORY, DEMO),
    house_rules={"equal_succeeds": "A sum equal to the target succeeds"},
)
