"""What the pages that only read need of a game system."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from campaigns.models import Campaign
from checks.cards import Verdict
from history.charts import OddsChart
from web.fields import Form

KINDS = {"check": "Checks", "dice": "Free dice", "chat": "Chat", "notice": "Notices"}
VERDICTS = [Verdict.SUCCESS, Verdict.FAILURE, Verdict.NO_ROLL]
COLUMNS = [
    *("Time", "Zone", "Kind", "Audience", "Who", "What", "Dice", "Sum", "Against", "Total"),
    *("Verdict", "Odds", "Tags", "Overruled", "Text", "Entry"),
]


class OddsForm(Form):
    """The roller whose odds the rules page draws. Until it is sent, it holds an example."""

    def __init__(self, campaign: Campaign, query: QueryDict) -> None:
        example = {name: field.initial for name, field in self.base_fields.items()}
        super().__init__(query if example.keys() & query.keys() else example)
        self.campaign = campaign

    def charts(self) -> list[OddsChart]:
        raise NotImplementedError


@dataclass(frozen=True)
class ReviewSystem:
    kinds: dict[str, str]
    verdicts: list[Verdict]
    columns: list[str]
    rules_template: str
    tables: Callable[[Campaign], dict[str, Any]]
    odds_form: type[OddsForm]


def review_of(campaign: Campaign) -> ReviewSystem:
    return campaign.game.part(ReviewSystem)
