from django.urls import include, path

from campaigns.access import gm, member
from campaigns.views.generic import runs
from checks.moves import applying, keeping, rolling, sharing, views
from checks.moves.forms import OrderForm, RollMoveForm, UndoForm, WhichMoveForm

one_characters_moves = [
    path("", views.moves, name="moves"),
    path("new/", views.new_move, name="new-move"),
    path("edit/", views.edit_move, name="edit-move"),
    path("order/", member(runs(keeping.put_before, OrderForm)), name="order-moves"),
    path("remove/", member(runs(keeping.remove_move, WhichMoveForm)), name="remove-move"),
    path("share/", gm(runs(sharing.give_to_likes, WhichMoveForm)), name="share-move"),
    path("roll/", member(runs(rolling.roll_move, RollMoveForm)), name="roll-move"),
]

urlpatterns = [
    path("characters/<slug:key>/moves/", include(one_characters_moves)),
    path("rolls/<slug:key>/apply/", views.apply, name="apply"),
    path("rolls/<slug:key>/undo-apply/", member(runs(applying.undo, UndoForm)), name="undo-apply"),
]
