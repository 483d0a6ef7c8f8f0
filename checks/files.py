"""An attempt in a file."""

from typing import TypeVar

from campaigns.files import Draft
from campaigns.models import Campaign
from characters.systems import rules_of
from checks.attempts import Attempt
from checks.by_formula.attempt import FormulaAttempt
from checks.systems import system_of
from rules.limits import Limits
from web.faults import require, require_among, require_within

A = TypeVar("A", bound=Attempt)


def check_attempt(attempt: Attempt, campaign: Campaign) -> None:
    is_own = isinstance(attempt, system_of(campaign).attempt | FormulaAttempt)
    require(is_own, "system", "is not this campaign’s.")
    allowed = {"ability": rules_of(campaign).sheet_form.abilities, **attempt.allowed}
    for prefix, part in (("", attempt), ("ruling.", attempt.ruling)):
        for name, wanted in allowed.items():
            if name not in part.__struct_fields__ or (value := getattr(part, name)) is None:
                continue
            if isinstance(wanted, Limits):
                require_within(wanted, value, prefix + name)
            else:
                require_among(("", *wanted), value, prefix + name)


def load_attempt(draft: Draft, attempt: A) -> A:
    """Checked, and with the new campaign's keys."""
    check_attempt(attempt, draft.campaign)
    return attempt.swapped(draft.swap)
