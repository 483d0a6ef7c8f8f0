from django.urls import include, path

from campaigns.access import gm, member
from campaigns.views.generic import runs
from turns import actions, views
from turns.forms import JumpForm, MarkForm, NextForm, PlaceForm

one_fighter = [
    path("jump/", gm(runs(actions.jump_to, JumpForm)), name="jump-to-turn"),
    path("add/", gm(runs(actions.add_fighter, PlaceForm)), name="add-to-order"),
    path("move/", gm(runs(actions.move_fighter, PlaceForm)), name="move-in-order"),
    path("remove/", gm(runs(actions.remove_fighter)), name="remove-from-order"),
]

urlpatterns = [
    path("turns/", views.turn_order, name="turn-order"),
    path("turns/start/", views.start, name="start-fight"),
    path("turns/end/", gm(runs(actions.end_fight)), name="end-fight"),
    path("turns/next/", member(runs(actions.next_turn, NextForm)), name="next-turn"),
    path("turns/back/", gm(runs(actions.previous_turn, MarkForm)), name="previous-turn"),
    path("turns/<slug:key>/", include(one_fighter)),
]
