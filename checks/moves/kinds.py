"""The entries that moves make."""

from campaigns.notices import Notice, NoticeKind
from checks.kinds import SystemRollKind
from checks.moves.record import MoveRecord


class AppliedKind(NoticeKind):
    """It redraws its card and is read aloud. The history lists it; the room has the card."""

    name, label = "applied", "Damage and healing applied"

    def css_class(self, facts: Notice, audience: str) -> str:
        return "applied"


MOVE = SystemRollKind(MoveRecord, "Effects and several targets", "checks/moves/card.html")
APPLIED = AppliedKind()
