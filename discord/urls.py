from django.urls import path

from campaigns.access import gm
from campaigns.views.generic import runs
from discord.actions import connect, disconnect, send_test
from discord.forms import ConnectForm
from discord.views import card, post_invitation, post_recap, set_chat

urlpatterns = [
    path("discord/connect/", gm(runs(connect, ConnectForm, then=card)), name="connect-discord"),
    path("discord/test/", gm(runs(send_test, then=card)), name="test-discord"),
    path("discord/chat/", set_chat, name="discord-chat"),
    path("discord/disconnect/", gm(runs(disconnect, then=card)), name="disconnect-discord"),
    path("discord/invitation/", post_invitation, name="post-invitation"),
    path("discord/recap/<slug:key>/", post_recap, name="post-recap"),
]
