from django.urls import include, path

from campaigns.access import gm, member
from campaigns.views.generic import back_to, runs, shows
from handouts import views
from handouts.actions import remove_handout, show_to_everyone, show_to_players, take_back
from handouts.forms import EveryoneForm, PlayersForm

one_handout = [
    path("", views.edit, name="handout"),
    path("show/", views.choose_readers, name="choose-readers"),
    path("show/everyone/", gm(runs(show_to_everyone, EveryoneForm)), name="show-to-everyone"),
    path("show/players/", gm(runs(show_to_players, PlayersForm)), name="show-to-players"),
    path("take-back/", gm(runs(take_back)), name="take-back"),
    path("remove/", gm(runs(remove_handout, then=back_to("handouts"))), name="remove-handout"),
]

urlpatterns = [
    path("handouts/", member(shows("handouts/handouts.html")), name="handouts"),
    path("handouts/new/", views.new, name="new-handout"),
    path("handouts/<slug:key>/", include(one_handout)),
    path("read/<slug:key>/", views.read, name="read-handout"),
]
