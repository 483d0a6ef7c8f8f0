from django.urls import include, path

from campaigns.access import gm, member
from campaigns.views.generic import runs
from checks.actions import overruling
from checks.line.views import send_line
from checks.views import correcting, rolling, room
from checks.whispers.actions import mark_seen
from checks.whispers.forms import SeenForm

one_character = [
    path("roll/", rolling.roll, name="roll"),
    path("preview/", room.preview, name="preview"),
    path("roller/", room.gm_roller, name="gm-roller"),
    path("again/", rolling.roll_again, name="roll-again"),
]

one_roll = [
    path("void/", gm(runs(overruling.void_roll)), name="void"),
    path("undo-void/", gm(runs(overruling.undo_void)), name="undo-void"),
    path("correct/", correcting.correct, name="correct"),
    path("reveal/", gm(runs(overruling.reveal_roll)), name="reveal"),
    path("reveal-numbers/", gm(runs(overruling.reveal_numbers)), name="reveal-numbers"),
]

urlpatterns = [
    path("", room.room, name="room"),
    path("characters/<slug:key>/", include(one_character)),
    path("", include("checks.moves.urls")),
    path("controls/", room.controls, name="controls"),
    path("playing/", room.choose_character, name="choose-character"),
    path("audience/", room.choose_audience, name="choose-audience"),
    path("line/", send_line, name="send-line"),
    path("whispers/seen/", member(runs(mark_seen, SeenForm)), name="whispers-seen"),
    path("as/<slug:key>/", room.view_as, name="view-as"),
    path("", include("checks.calls.urls")),
    path("rolls/one-off/", rolling.one_off, name="one-off"),
    path("rolls/<slug:key>/", include(one_roll)),
]
