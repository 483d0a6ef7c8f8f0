from django.urls import path

from turns import views

urlpatterns = [
    path("turns/", views.turn_order, name="turn-order"),
    path("turns/start/", views.start, name="start-fight"),
    path("turns/end/", views.end, name="end-fight"),
    path("turns/next/", views.next_turn, name="next-turn"),
    path("turns/back/", views.previous_turn, name="previous-turn"),
    path("turns/<slug:key>/jump/", views.jump, name="jump-to-turn"),
    path("turns/<slug:key>/add/", views.add, name="add-to-order"),
    path("turns/<slug:key>/move/", views.move, name="move-in-order"),
    path("turns/<slug:key>/remove/", views.remove, name="remove-from-order"),
]
