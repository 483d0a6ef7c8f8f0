"""The entries that moves make."""

from typing import Any

from campaigns.models import Campaign
from campaigns.notices import Notice, NoticeKind
from checks.kinds import RollKind
from checks.moves.record import MoveRecord
from checks.systems import any_terms, system_of
from web.faults import require


class MoveKind(RollKind):
    """Its terms are those of the campaign's system."""

    def content_type(self) -> Any:
        return MoveRecord[any_terms()]  # type: ignore[misc]

    def check_in_file(self, content: Any, campaign: Campaign) -> None:
        for at, version in enumerate(content.terms):
            for row, terms in enumerate(version):
                is_own = isinstance(terms, system_of(campaign).terms)
                require(is_own, f"terms[{at}][{row}].type", "is not this campaign’s system.")
        super().check_in_file(content, campaign)


class AppliedKind(NoticeKind):
    """It redraws its card and is read aloud. The history lists it; the room has the card."""

    name, label = "applied", "Damage and healing applied"

    def css_class(self, facts: Notice, audience: str) -> str:
        return "applied"


MOVE = MoveKind(MoveRecord, "Effects and several targets", "checks/moves/card.html")
APPLIED = AppliedKind()
