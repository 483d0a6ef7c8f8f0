from django.urls import include, path

from campaigns.access import gm
from campaigns.views.generic import runs
from checks.calls import actions, views

one_called_roll = [
    path("", views.prompt, name="called-roll"),
    path("again/", gm(runs(actions.call_again)), name="call-again"),
    path("answer/", views.answer, name="answer-call"),
    path("waive/", gm(runs(actions.waive_called_roll)), name="waive-called-roll"),
    path("skip/", gm(runs(actions.skip_called_roll)), name="skip-called-roll"),
]

urlpatterns = [
    path("calls/new/", views.call_roll, name="call-roll"),
    path("calls/<slug:key>/again/", gm(runs(actions.repeat_call)), name="repeat-call"),
    path("calls/<slug:key>/end/", gm(runs(actions.end_call)), name="end-call"),
    path("calls/<slug:key>/score/", views.give_score, name="give-call-score"),
    path("called/<slug:key>/", include(one_called_roll)),
]
