"""What the pages that only read need of a game system."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from campaigns.models import Campaign
from checks.cards import Result, Verdict
from history.charts import OddsChart
from web.fields import Form

VERDICTS = (Verdict.SUCCESS, Verdict.FAILURE, Verdict.NO_ROLL)
COLUMNS = (
    *("Time", "Zone", "Kind", "Audience", "Who", "What", "Dice", "Sum", "Against", "Total"),
    *("Verdict", "Odds", "Tags", "Overruled", "Text", "Entry"),
)


class OddsForm(Form):
    """The roller whose odds the rules page draws. Until it is sent, it holds an example."""

    def __init__(self, campaign: Campaign, query: QueryDict) -> None:
        example = {name: field.initial for name, field in self.base_fields.items()}
        super().__init__(query if example.keys() & query.keys() else example)
        self.campaign = campaign

    def charts(self) -> list[OddsChart]:
        return []


@dataclass(frozen=True)
class HistorySystem:
    verdicts: Sequence[Verdict] = VERDICTS
    columns: Sequence[str] = COLUMNS
    rules_template: str = "history/rules/base.html"
    tables: Callable[[Campaign], dict[str, Any]] = lambda campaign: {}
    odds_form: type[OddsForm] = OddsForm
    matters: Callable[[Result], bool] = lambda result: False
    """Whether a recap tells this roll, or folds it away as routine."""


def history_of(campaign: Campaign) -> HistorySystem:
    return campaign.game.part(HistorySystem, HistorySystem())
