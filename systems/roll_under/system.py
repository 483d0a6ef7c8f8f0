from campaigns.systems import TABLE_RULES, System
from checks.systems import CheckSystem
from history.systems import HistorySystem
from rules import roll_under
from systems.roll_under import forms, house_rules, recap, reference
from systems.roll_under.attempt import RollUnderAttempt
from systems.roll_under.demo import DEMO
from systems.roll_under.picks import picks
from systems.roll_under.sheet import RollUnderRules
from systems.roll_under.terms import RollUnderTerms
from transfer.systems import FileLimits

CHECKS = CheckSystem(
    attempt=RollUnderAttempt,
    terms=RollUnderTerms,
    picks=picks,
    roll_form=forms.RollUnderRollForm,
    gm_roll_form=forms.RollUnderGmRollForm,
    call_form=forms.RollUnderCallForm,
    numbers_form=forms.RollUnderNumbersForm,
)

HISTORY = HistorySystem(
    rules_template="roll_under/rules.html",
    tables=reference.tables,
    odds_form=reference.RollUnderOddsForm,
    matters=recap.matters,
)

FILES = FileLimits(ranks=roll_under.RANKS, skill_modifiers=roll_under.SKILL_MODIFIERS)

SYSTEM = System(
    name="roll_under",
    label="3d6 roll-under",
    parts=(RollUnderRules(), CHECKS, HISTORY, FILES, DEMO),
    house_rules=house_rules.WORDING | TABLE_RULES,
)
