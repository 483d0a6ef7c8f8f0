from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from pictures import limits
from pictures.lookup import all_pictures, names_by_picture


def _pictures(board: Board, viewer: Viewer) -> Context | None:
    if not viewer.is_gm:
        return None
    saved = all_pictures(board.campaign).filter(unsaved_by=None)
    sizes = list(saved.values_list("key", "size"))
    names = names_by_picture(board.campaign) if sizes else {}
    return {
        "pictures": [(key, -(-size // 1000), names.get(key, [])) for key, size in reversed(sizes)],
        "used": sum(size for _, size in sizes) / 10**6,
        "most": (limits.GMS_BYTES + limits.PLAYERS_BYTES) // 10**6,
    }


PICTURES = Panel("pictures", "pictures/panel.html", _pictures, is_personal=False)
