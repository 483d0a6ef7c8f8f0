from django.urls import include, path

from checks.views import calls, contests, overruling, requests, rolling, room, talking

one_character = [
    path("roll/", rolling.roll, name="roll"),
    path("outlook/", room.outlook, name="outlook"),
    path("roller/", room.gm_roller, name="gm-roller"),
    path("again/", rolling.roll_again, name="roll-again"),
    path("spend/", rolling.spend, name="spend"),
    path("saved/", talking.saved_rolls, name="saved-rolls"),
    path("saved/roll/", talking.roll_saved, name="roll-saved"),
    path("saved/forget/", talking.forget_roll, name="forget-roll"),
]

one_request = [
    path("offer/", requests.offer, name="offer"),
    path("waive/", requests.waive, name="waive"),
    path("decline/", requests.decline, name="decline"),
    path("accept/", requests.accept, name="accept"),
    path("withdraw/", requests.withdraw, name="withdraw"),
    path("agree/", requests.answer_consent, {"agrees": True}, name="agree"),
    path("disagree/", requests.answer_consent, {"agrees": False}, name="disagree"),
]

one_side = [
    path("lock/", contests.lock, name="lock"),
    path("unlock/", contests.unlock, name="unlock"),
    path("leave/", contests.leave, name="leave-contest"),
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
    path("characters/<slug:key>/", include(one_character)),
    path("controls/", room.controls, name="controls"),
    path("playing/", room.choose_character, name="choose-character"),
    path("audience/", room.choose_audience, name="choose-audience"),
    path("line/", talking.send_line, name="send-line"),
    path("as/<slug:key>/", room.view_as, name="view-as"),
    path("requests/<slug:key>/", include(one_request)),
    path("contests/new/", contests.name_contest, name="name-contest"),
    path("sides/<slug:key>/", include(one_side)),
    path("calls/new/", calls.call_roll, name="call-roll"),
    path("calls/passive/", calls.passive, name="passive-check"),
    path("calls/<slug:key>/end/", calls.end, name="end-call"),
    path("calls/<slug:key>/score/", calls.give_score, name="give-call-score"),
    path("called/<slug:key>/", include(one_called_roll)),
    path("rolls/one-off/", rolling.one_off, name="one-off"),
    path("rolls/<slug:key>/", include(one_roll)),
    path("scene/stress/", rolling.set_stress, {"stressed": True}, name="stress"),
    path("scene/calm/", rolling.set_stress, {"stressed": False}, name="calm"),
]
