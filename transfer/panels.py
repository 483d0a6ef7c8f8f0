from campaigns.models import Viewer
from campaigns.panels import Board, Context, Panel
from characters.lookup import all_skills
from characters.systems import rules_of
from transfer.arrivals import carried_by, counterpart, waiting_arrivals
from transfer.models import Arrival


def _arrivals(board: Board, viewer: Viewer) -> Context:
    """A GM sees all that wait, and a player their own."""
    waiting = board.read(waiting_arrivals)
    cards = [_card(board, a) for a in waiting if viewer.is_gm or a.seat_id == viewer.seat_id]
    return {"cards": cards, "is_gm": viewer.is_gm, "waiting": len(cards) * viewer.is_gm}


def _card(board: Board, arrival: Arrival) -> Context:
    carried, rules = carried_by(arrival, board.campaign.game), rules_of(board.campaign)
    return {
        "arrival": arrival,
        "character": carried,
        "scores": [(name, carried.scores[name]) for name in rules.sheet_form.abilities],
        "skills": [s for s in carried.skills if s.ranks is not None],
        "new_skills": [s for s in carried.skills if not counterpart(s, board.read(all_skills))],
    }


ARRIVALS = Panel("arrivals", "transfer/arrivals.html", _arrivals, asks_for_taps=True)
