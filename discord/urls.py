from django.urls import path

from discord import views

urlpatterns = [
    path("discord/connect/", views.connect, name="connect-discord"),
    path("discord/test/", views.send_test, name="test-discord"),
    path("discord/chat/", views.set_chat, name="discord-chat"),
    path("discord/disconnect/", views.disconnect, name="disconnect-discord"),
    path("discord/invitation/", views.post_invitation, name="post-invitation"),
    path("discord/recap/<slug:key>/", views.post_recap, name="post-recap"),
]
