from systems.d20.models.approval import Approval
from systems.d20.models.contest import Contest, Side

__all__ = ["Approval", "Contest", "Side"]
