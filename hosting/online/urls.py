from django.urls import path

from campaigns.access import gm
from campaigns.views.generic import runs
from hosting.online import views
from hosting.online.sharing import note_invitation_sent

outside = [
    path("online/", views.status, name="online"),
    path("online/start/", views.go_online, name="go-online"),
    path("online/stop/", views.go_offline, name="go-offline"),
    path("online/network/", views.choose_network, name="choose-network"),
]

urlpatterns = [path("invitation/sent/", gm(runs(note_invitation_sent)), name="invitation-sent")]
