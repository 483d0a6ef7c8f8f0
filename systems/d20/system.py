from campaigns.systems import TABLE_RULES, System
from checks.cards import Verdict
from checks.systems import CheckSystem
from history.systems import COLUMNS, VERDICTS, HistorySystem
from rules import d20
from rules.limits import Limits
from systems.d20 import call_forms, house_rules, recap, reference, roll_forms
from systems.d20.access import NAME
from systems.d20.approvals import prompts as approvals
from systems.d20.approvals.files import Requests
from systems.d20.attempt import D20Attempt
from systems.d20.contests import prompts as contests
from systems.d20.contests.files import Contests
from systems.d20.contests.record import CONTEST
from systems.d20.demo import DEMO
from systems.d20.numbers_form import D20NumbersForm
from systems.d20.picks import picks
from systems.d20.pools.record import SPEND
from systems.d20.routing import send_on
from systems.d20.sheet import D20Rules
from systems.d20.terms import D20Terms
from transfer.systems import FileLimits

CHECKS = CheckSystem(
    attempt=D20Attempt,
    terms=D20Terms,
    picks=picks,
    roll_form=roll_forms.D20RollForm,
    gm_roll_form=roll_forms.D20GmRollForm,
    call_form=call_forms.D20CallForm,
    answer_form=call_forms.D20AnswerForm,
    numbers_form=D20NumbersForm,
    send_on=send_on,
    prompts=(contests.prompts, approvals.prompts),
    queue=(approvals.queue, contests.queue),
)

HISTORY = HistorySystem(
    verdicts=[*VERDICTS, Verdict.WON, Verdict.LOST, Verdict.STALEMATE],
    columns=[*COLUMNS, "SD"],
    rules_template="d20/rules.html",
    tables=reference.tables,
    odds_form=reference.D20OddsForm,
    matters=recap.matters,
)

FILES = FileLimits(
    ranks=Limits(1, 1), aims=tuple(d20.Aim), senses=tuple(d20.Sense), actions=tuple(d20.ACTIONS)
)

SYSTEM = System(
    name=NAME,
    label="d20 with Source Dice",
    parts=(D20Rules(), CHECKS, HISTORY, FILES, DEMO, CONTEST, SPEND, Requests(), Contests()),
    house_rules=house_rules.WORDING | TABLE_RULES,
    skill_word="discipline",
    dice="d20",
    jargon=reference.JARGON,
    has_sd=True,
    stress_news={
        True: "The scene is stressed: passive scores are off.",
        False: "The scene is unstressed: passive scores are on.",
    },
    gm_tools="d20/gm_tools.html",
)
