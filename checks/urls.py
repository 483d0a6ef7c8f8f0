from django.urls import include, path

from checks.views import calls, overruling, rolling, room, typed_line
from checks.whispers import views as whispers

one_character = [
    path("roll/", rolling.roll, name="roll"),
    path("outlook/", room.outlook, name="outlook"),
    path("roller/", room.gm_roller, name="gm-roller"),
    path("again/", rolling.roll_again, name="roll-again"),
]


one_called_roll = [
    path("", calls.prompt, name="called-roll"),
    path("again/", calls.call_again, name="call-again"),
    path("answer/", calls.answer, name="answer-call"),
    path("waive/", calls.waive, name="waive-called-roll"),
    path("skip/", calls.skip, name="skip-called-roll"),
]

one_roll = [
    path("void/", overruling.void, name="void"),
    path("undo-void/", overruling.undo_void, name="undo-void"),
    path("correct/", overruling.correct, name="correct"),
    path("reveal/", overruling.reveal, name="reveal"),
    path("reveal-numbers/", overruling.reveal_numbers, name="reveal-numbers"),
]

urlpatterns = [
    path("", room.room, name="room"),
    path("", include("checks.moves.urls")),
    path("characters/<slug:key>/", include(one_character)),
    path("controls/", room.controls, name="controls"),
    path("playing/", room.choose_character, name="choose-character"),
    path("audience/", room.choose_audience, name="choose-audience"),
    path("line/", typed_line.send_line, name="send-line"),
    path("whispers/seen/", whispers.mark_seen, name="whispers-seen"),
    path("as/<slug:key>/", room.view_as, name="view-as"),
    path("calls/new/", calls.call_roll, name="call-roll"),
    path("calls/<slug:key>/again/", calls.repeat, name="repeat-call"),
    path("calls/<slug:key>/end/", calls.end, name="end-call"),
    path("calls/<slug:key>/score/", calls.give_score, name="give-call-score"),
    path("called/<slug:key>/", include(one_called_roll)),
    path("rolls/one-off/", rolling.one_off, name="one-off"),
    path("rolls/<slug:key>/", include(one_roll)),
]
