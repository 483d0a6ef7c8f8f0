from django.urls import include, path

from checks.moves import views

one_characters_moves = [
    path("", views.moves, name="moves"),
    path("new/", views.new_move, name="new-move"),
    path("edit/", views.edit_move, name="edit-move"),
    path("order/", views.order_moves, name="order-moves"),
    path("remove/", views.remove_move, name="remove-move"),
    path("roll/", views.roll_move, name="roll-move"),
]

urlpatterns = [
    path("characters/<slug:key>/moves/", include(one_characters_moves)),
    path("rolls/<slug:key>/apply/", views.apply, name="apply"),
    path("rolls/<slug:key>/undo-apply/", views.undo, name="undo-apply"),
]
