from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.models import Seat
from campaigns.panels import Board
from campaigns.replies import done, show
from rules.turns import NOBODY
from turns import actions
from turns.fight import fight_on
from turns.forms import StartForm
from turns.sharing import fellows


@access.gm
@require_safe
def turn_order(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The tool starts a fight or, while one is on, rearranges it. `redraw` asks for its body."""
    template = "turns/tool/body.html" if "redraw" in request.GET else "turns/tool/tool.html"
    fight = fight_on(Board(seat.campaign))
    if fight is None:
        chosen = request.GET if "first" in request.GET else None
        return show(request, seat, template, form=StartForm(seat.campaign, chosen=chosen))
    # One place up is before the previous; one place down is before the one after next.
    places = fight.by_place
    neighbours = (NOBODY, *(place[0].key for place in places), NOBODY, NOBODY)
    rows = list(zip(places, neighbours, neighbours[3:], strict=False))
    joining = fellows(seat.campaign, fight.others, fight.fighters, fight.method.together)
    others = [(each, joining.get(each.key)) for each in fight.others]
    return show(request, seat, template, fight=fight, rows=rows, others=others)


@access.gm
@require_POST
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = StartForm(seat.campaign, request.POST)
    actions.start_fight(seat, form.fighters(), form.method(), form.scores())
    return done(request)
