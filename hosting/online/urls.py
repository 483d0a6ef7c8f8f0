from django.urls import path

from hosting.online import views

urlpatterns = [
    path("online/", views.status, name="online"),
    path("online/start/", views.go_online, name="go-online"),
    path("online/stop/", views.go_offline, name="go-offline"),
    path("online/look-again/", views.look_again, name="look-for-tunnels"),
    path("online/network/", views.choose_network, name="choose-network"),
    path("c/<slug:campaign>/invitation/sent/", views.invitation_sent, name="invitation-sent"),
]
