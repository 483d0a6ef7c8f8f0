from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel


def _stamp(board: Board, viewer: Viewer) -> Context | None:
    """It changes with the campaign. The page then asks anew for just the rows that it shows."""
    return {"stamp": board.campaign.revision} if viewer.is_gm else None


STAMP = Panel("cast-stamp", "campaigns/panels/stamp.html", _stamp)
